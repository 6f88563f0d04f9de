"""What sites say to their readers around an article. Lower-case pieces of text, not whole words."""

import re

from zhengwen.vocabulary.walls import phrases

# Small print speaks of the site or of this text, and in legal terms.
ITSELF = phrases(
    """本平台|本网|本網|本站|本文|本号|本公众号|本报|本稿|以上内容|以上图文|联系我们|与我们联系
    |聯繫我們|稿件|独家|原创|当サイト|本記事|이 기사|저작권자
    |this material|this article|this content"""
)
LEGAL_TERMS = phrases(
    """声明|聲明|不代表|仅代表|僅代表|立场|立場|观点|觀點|侵权|侵權|侵犯|版权|版權|著作权|转载|轉載
    |删除|刪除|仅供参考|僅供參考|不构成|投资建议|承担|法律责任|授权|授權|权益|权属|自担|核实|保证
    |上传|存储|注明|未经|未經|许可|不得|copyright|rights reserved|may not be|redistributed"""
)
RIGHTS_RESERVED = phrases(
    """不得转载|不得轉載|禁止转载|禁止轉載|严禁转载|谢绝转载|请勿转载|转载请注明|轉載請註明|转载请联系
    |违者必究|無断転載|無断複製|무단 전재|무단전재|재배포 금지|all rights reserved
    |alle rechte vorbehalten|tous droits réservés|reproduction interdite|derechos reservados
    |direitos reservados|riproduzione riservata|все права защищены"""
)
FILED = phrases("filed under|归入|歸入|分類されて|분류했습니다|abgelegt unter")
SWITCHING_ON = phrases("enable|disabled|turn on|aktivier|activer|启用|开启|啟用|開啟|有効に")
LOADING = re.compile(r"\bloading[.…]|加载中|載入中|読み込み中")
# An appeal asks for something, and it asks the reader.
FAVOURS = phrases(
    """donat|contribution|support us|support our|supporter|become a member|chip in|patreon
    |spende|unterstützen sie|unterstütze uns|faire un don|faites un don|soutenez|soutenir
    |donación|hazte socio|apóyanos|apoie|doação|sostieni|donazione|steun ons|doneer|wesprzyj
    |поддержите|пожертв|寄付|ご支援|후원|在看|点赞|點讚|点个赞|打赏|赞赏|星标|关注我们|關注我們
    |扫码关注|长按|二维码|分享给|转发给|捐款|捐助|支持我们|支持我們"""
)
TO_THE_READER = phrases(
    """please|consider|if you|can you|will you|help us|our journalism|our work|readers like you
    |bitte|jetzt|unsere arbeit|journalismus|nous|notre|nuestro|nosso|nostro|onze|nasz|нас |наш
    |ください|お願い|주세요|请|請|欢迎|歡迎|吧|别忘|记得|觉得|喜欢|喜歡|更多"""
)
# What sites of serial fiction put among a chapter's lines.
TO_SERIAL_READERS = re.compile(  # for `match`, which is far quicker than `search`
    r"\W*+(?:本小?[章节節]节?[还還]?(?:未|[没沒]有?)(?:完|[结結]束)|未完待[续續]\W+.{0,6}下一[页頁])"
    r"|手[机機]版?(?:用[户戶][请請][浏瀏到]|[阅閱][读讀][网網]址)"
    r"|\W*+(?i:(?:this )?(?:chapter|story) continues on the next page"
    r"|(?:please )?(?:bookmark|remember) (?:this|our) (?:site|website|domain))"
    r"|[^记記一点點最]*+(?s:.*?)(?:一秒[钟鐘]?[记記]住|[点點][击擊]下一[页頁].{0,2}[继繼][续續]"
    r"|[记記]住(?:本站|本[书書]|我[们們]的?)\w{0,4}(?:域名|[网網]址|地址)"
    r"|最新章[节節].{0,8}(?:免[费費][阅閱][读讀]|[请請][访訪到]))"
)
# What stands in for an embedded video or post until the reader agrees to load it.
CONSENT = phrases(
    """external content|third-party content|third party content|content provided by|your permission
    |accept cookies|cookie settings|cookie preferences|externer inhalt|externe inhalte
    |externen inhalt|einverstanden|datenschutzerklärung|drittanbieter|contenu externe
    |dépôt de cookies|votre consentement|contenido externo|tu consentimiento|contenuto esterno
    |tuo consenso|externe inhoud|cookies accepteren|cookie-instellingen|外部内容|第三方内容"""
)
