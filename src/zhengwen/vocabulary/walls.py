# cython: boundscheck=False, wraparound=False
"""What pages say in place of an article. Lower-case pieces of text, not whole words."""

Phrases = tuple[str, ...]
_MASK = (1 << 11) - 1


def phrases(listed: str) -> Phrases:
    return tuple(phrase.strip() for phrase in listed.split("|"))


def has(text: str, listed: Phrases) -> bool:
    """Few phrases are searched for, since most open or close with letters that the text lacks."""
    seen = bytearray(_MASK + 1)
    for place in range(len(text) - 2):
        seen[_slot(text, place)] = 1
    for phrase in listed:
        last = len(phrase) - 3
        if (last < 0 or (seen[_slot(phrase, 0)] and seen[_slot(phrase, last)])) and phrase in text:
            return True
    return False


def _slot(text: str, place: int) -> int:
    return (961 * ord(text[place]) + 31 * ord(text[place + 1]) + ord(text[place + 2])) & _MASK


FOR_MONEY = phrases(
    """subscri|premium|paid|abonn|abone|plus-abo|digital-abo|suscr|assinante|assine|abbona|prenumer
    |předplat|tilaa|berlangganan|подпис|передплат|συνδρομ|اشترك|مشترك|订阅|訂閱|订户|訂戶|付费|付費
    |购买|購買|开通|解锁|有料|購読|구독|유료"""
)
PAYING = FOR_MONEY + phrases("member|会员|會員|会員")
SIGNING_IN = phrases(
    """log in|login|logged in|log on|sign in|signed in|sign up|register|free account|an account
    |anmelden|melden sie sich|melde dich|angemeldet|loggen|registrier|connectez|connecté|connecter
    |identifiez|inicia sesión|inicie sesión|iniciar sesión|regístr|inicie sessão|accedi|registrati
    |ingelogd|logga in|logg inn|log ind|zaloguj|zalogow|přihla|kirjaudu|giriş yap|đăng nhập|войдите
    |войти|авториз|зарегистр|увійдіть|تسجيل الدخول|登录|登陆|登錄|登入|ログイン|로그인"""
)
READING_ON = phrases(
    """continue reading|keep reading|finish reading|to read on|read the rest|read the full|read this
    |whole story|unlock the|want to read more|to continue,|full story|full article|rest of this
    |rest of the article|rest of the story|unlock this|weiterlesen|weiterzulesen|weiter lesen
    |lesen sie weiter|ganzen artikel|vollständigen artikel|lire la suite|la suite de|la suite est
    |poursuivre la lecture|continuer à lire|votre lecture|seguir leyendo|sigue leyendo
    |continuar leyendo|artículo completo|continuar lendo|continue lendo|continuar a ler
    |continuare a leggere|continua a leggere|verder lezen|verder te lezen|lees verder|läsa vidare
    |läs vidare|fortsätt läsa|lese videre|les videre|læse videre|læs videre|czytać dalej
    |czytaj dalej|dočíst|jatka lukemista|okumaya devam|lanjut membaca|читать дальше|дочитать
    |продолжить чтение|полную версию|читати далі|مواصلة القراءة|全文|继续阅读|繼續閱讀|剩余内容
    |剩餘內容|完整内容|完整內容|完整文章|全部内容|余下|続きを|続きは|계속 읽|전문을|이어서"""
)
THIS_ARTICLE = phrases(
    """this article|this story|this post|this content|this page|this section|this forum|this thread
    |dieser artikel|diesen artikel|dieser inhalt|diese seite|cet article|article réservé|ce contenu
    |cette page|este artículo|este contenido|esta página|este conteúdo|este artigo|questo articolo
    |questo contenuto|dit artikel|deze pagina|artikeln|artikkelen|ten artykuł|статья|материал
    |страниц|本文|本篇|此文|该文|該文|本内容|此内容|该内容|本版|この記事|このページ|이 기사"""
)
RESERVED = phrases(
    """only|exclusive|reserved|restricted|is for|nur|exklusiv|vorbehalten|réservé|exclusiv|solo|sólo
    |apenas|riservat|esclusiv|alleen|exclusief|endast|kun for|tylko|только|仅限|僅限|专享|專享|专属
    |專屬|只对|付费|付費|限定|有料記事です|전용"""
)
TO_SEE = phrases(
    """to view|to see|to access|to continue|to read|zu lesen|zu sehen|无权|無權|后阅读|後閱讀|后浏览
    |required|you must|you need|um diese|um fortzu|sie müssen|erforderlich|pour accéder|pour voir
    |pour continuer|pour consulter|vous devez|para ver|para continuar|para acceder|para acessar
    |per continuare|per visualizzare|per accedere|om deze|om verder|je moet|för att|for å|aby|için
    |để xem|чтобы|необходимо|для просмотра|щоб|请先|請先|才能|才可|方可|继续|繼續|可见|可見|查看
    |尚未|没有登录|权限|權限|必要|してください|필요|후 이용"""
)
# These say it all.
PAID_ONLY = phrases(
    """for paid subscribers|for subscribers only|subscribers only|subscriber-only|free articles
    |article limit|aux abonnés|agli abbonati|para suscriptores|para assinantes|für abonnenten
    |voor abonnees|för prenumeranter|для подписчиков|试读|試讀|付费内容|付費內容|付费阅读
    |会員限定"""
)
# How much of the article is withheld.
REMAINDER = (
    r"(?:reste|remaining|noch|resta|zostało|осталось|剩余|剩餘|还有|還有|残り|全文)\D{0,6}"
    r"\d[\d.,]* ?(?:[%％]|文?字|words|wörter|mots)"
    r"|\d ?(?:%|words) (?:remain|left|of this|de l|dieses|por leer)"
)

CHALLENGE = phrases(
    """you are human|you are a human|you're human|you're a human|you are a person|a real person
    |not a robot|not a bot|are you a robot|are you human|checking your browser|just a moment
    |checking your connection|security of your connection|site connection is secure|access denied
    |javascript and cookies|unusual traffic|unusual activity|security check|human verification
    |complete the captcha|attention required|you have been blocked|pardon our interruption
    |press & hold|press and hold|request unsuccessful|too many requests|403 forbidden|enable js and
    |verifying your browser|ein mensch sind|kein roboter|kein bot|sicherheitsüberprüfung
    |zugriff verweigert|êtes un humain|êtes humain|pas un robot|eres humano|un ser humano
    |eres un robot|soy un robot|é humano|um robô|essere umano|sei un robot|geen robot|een mens bent
    |jesteś robotem|jesteś człowiekiem|robot olmadığ|не робот|вы человек|проверка браузера|人机验证
    |安全验证|安全检查|安全驗證|完成验证|完成驗證|拖动滑块|滑动验证|访问验证|环境异常|访问异常
    |异常访问|异常流量|过于频繁|是真人|不是机器人|不是機器人|验证您的|ロボットではな|人間であること
    |로봇이 아|사람인지"""
)
OF_CHALLENGES = phrases(
    """javascript|browser|captcha|bot|scrap|automat|verif|ray id|security|secure|network|seconds
    |cookie|navig|браузер|запрос|验证|驗證|浏览器|访问|请求|ブラウザ|確認|확인"""
)
GONE = phrases(
    """page not found|404 not found|error 404|404 error|file not found|article not found|410 gone
    |post not found|nothing found|page you requested|page you are looking for|page doesn't exist
    |page you're looking for|page you were looking for|page does not exist|page can't be found
    |page cannot be found|could not be found|couldn't be found|find that page|find the page
    |find this page|was not found on this|is no longer available|page no longer exists
    |page isn't available|content isn't available|article has been removed|post has been removed
    |article has been deleted|post has been deleted|page has been removed|post was deleted
    |content has been removed|story has been removed|article has expired|seite nicht gefunden
    |nicht gefunden werden|seite wurde nicht gefunden|seite existiert nicht|nicht mehr verfügbar
    |fehler 404|introuvable|page non trouvée|n'existe pas|n'existe plus|n'est plus disponible
    |erreur 404|página no encontrada|ya no está disponible|página no existe|página que buscas
    |página não encontrada|não foi encontrada|pagina non trovata|non è più disponibile|niet gevonden
    |bestaat niet|sidan hittades inte|sidan kunde inte|finner ikke siden|nie znaleziono strony
    |strona nie istnieje|stránka nenalezena|sayfa bulunamadı|tidak ditemukan|không tồn tại
    |не найдена|страница не существует|страницы не существует|ошибка 404|была удалена|не знайдено
    |غير موجودة|页面不存在|文章不存在|内容不存在|主题不存在|帖子不存在|网页不存在|信息不存在
    |頁面不存在|已被删除|已删除|已被刪除|发布者删除|已下线|已撤稿|页面未找到|找不到页面|找不到网页
    |找不到網頁|页面不见了|页面走丢|无法查看|页面已过期|链接已失效|見つかりません|削除されました
    |公開期間が終了|掲載期間が終了|찾을 수 없|삭제된|존재하지 않"""
)
OF_GONE = phrases(
    """sorry|home|page|url|address|search|link|seite|accueil|página|pagina|страниц|главн|抱歉|对不起
    |首页|首頁|返回|跳转|网址|页面|ページ|페이지"""
)
OF_LOGIN = SIGNING_IN + phrases(
    "passw|account|konto|mot de passe|contraseña|senha|парол|密码|密碼|账号|帐号|注册|会员|비밀번호"
)
CONSENT = phrases(
    """we use cookies|uses cookies|and our partners|we value your privacy|before you continue
    |your consent|accept cookies|accept all|your privacy choices|verwenden cookies|verwendet cookies
    |nutzen cookies|nutzt cookies|wir cookies|und unsere partner|ihre zustimmung|ihre einwilligung
    |mit werbung|utilisons des cookies|utilise des cookies|nos partenaires|votre consentement
    |votre accord|utilizamos cookies|usamos cookies|utiliza cookies|usa cookies|nuestros socios
    |tu consentimiento|su consentimiento|nossos parceiros|utilizziamo cookie|utilizziamo i cookie
    |utilizza cookie|utilizza i cookie|nostri partner|tuo consenso|gebruikt cookies
    |gebruiken cookies|gebruik van cookies|onze partners|använder cookies|använder kakor
    |bruger cookies|våra partner|informasjonskapsler|käytämme evästeitä|plików cookie|pliki cookie
    |nasi partnerzy|soubory cookie|çerezler|файлы cookie|используем cookie|использует cookie
    |使用cookie|使用 cookie|cookieを使用|クッキーを使用|쿠키를 사용"""
)
OF_CONSENT = phrases(
    """cookie|consent|consens|privac|partner|partenaire|accept|acept|aceit|accett|agree|zustimm
    |einwillig|datenschutz|tracking|werbung|données|datos|dados|toestemming|akkoord|samtyck|zgod
    |соглас|同意|隐私|隱私|동의"""
)

# Walls are worded in many ways. On a short page with no date, a subject and its verb are enough.
VISITOR = phrases(
    """a bot|robot|human|automated|captcha|your request|your browser|your connection|mensch|humain
    |человек|您的浏览器|您的访问|您的请求|验证码|机器人"""
)
CHECKED = phrases(
    """verif|vérif|make sure|confirm|prove|checking|bestätig|prüf|провер|检查|检测|异常|继续访问"""
)
PAGE = phrases(
    """page|article|story|this post|content|looking for|seite|artikel|beitrag|página|artículo|pagina
    |страниц|статья|页面|頁面|网页|網頁|文章|内容|內容|稿件|帖子|链接|記事"""
)
MISSING = phrases(
    """not find|n't find|not found|removed|deleted|taken down|unavailable|no longer|expired|gelöscht
    |entfernt|supprimé|retiré|eliminad|rimoss|verwijderd|удален|不存在|被删|被刪|者删除|下架|下线
    |撤回|失效|过期|屏蔽|找不到|没有找到|未找到|丢失"""
)
MEMBERS = phrases("members|your account|mitglieder|membres|游客|注册用户|会员")
COOKIES = phrases("cookie|クッキー|쿠키")
AGREEING = phrases(
    "accept|acept|aceit|accett|agree|akkoord|zustimm|akzept|godkänn|соглас|同意|동의"
)
