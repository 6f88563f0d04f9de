"""What people are called, which tells "Maria Stone" from "Related Posts" and 王芳 from 正文."""

COMMON_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏"
    "吕丁任沈姚卢姜崔钟谭陆汪范廖贾夏韦付傅邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵钱严覃武"
    "戴張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蔣葉蘇呂盧鍾譚陸賈韋鄒龍賀顧龔萬錢嚴湯溫齊喬龐顏莊聶魯歐關"
    "蘭紀賴蕭簡連"
)
# These are rare, or begin many other words.
SURNAMES = COMMON_SURNAMES | frozenset(
    "金石方白万莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包"
    "宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳"
    "时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇"
    "栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚"
    "皮粟冼蔺楼盘满闻位厉伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容"
    "敬来扈晁芮都普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎"
    "勾茅利於呼居揭干但尉冶斯元束檀衣信展阴昝智幸奉植衡富尧闭由洪赖萧上訾"
)
_DOUBLE = (
    "欧阳 歐陽 司马 司馬 上官 诸葛 諸葛 皇甫 司徒 令狐 慕容 夏侯 东方 端木 尉迟 公孙 南宫 闻人"
)
DOUBLE_SURNAMES = frozenset(_DOUBLE.split())
KOREAN_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송전류유홍고문양손배백허남심노하곽성차주우구민진지엄채원천방공"
    "현함변염여추도소석선설마길연위표명기반왕금옥육맹제모탁국어은편용나라"
)
_GIVEN = """aaron abby abdul abigail adam adrian adriana agnes ahmed aisha alan albert alberto
    alejandro alessandro alex alexander alexandra alexandre alexis alfred ali alice alicia alison
    allison alyssa amanda amber amelia amit amy ana anders andre andrea andreas andrew andré andy
    angela anita anja ann anna anne annette annie anthony antoine anton antonio arthur ashley audrey
    axel barbara barry beatriz becky ben benjamin bernard bernd beth bettina bill birgit bob boris
    brad brandon brenda brendan brett brian brittany brooke bruce bruno bryan caitlin camila camille
    carl carla carlos carmen carol carolina caroline carolyn carrie casey catherine chad charles
    charlie charlotte chelsea cheryl chloe chris christian christina christine christoph christopher
    cindy claire clara claude claudia colin connor cory courtney craig cristina cynthia dan dana
    daniel daniela danielle danny darren dave david dean deborah debra denis denise dennis derek
    diana diane diego dieter dirk dominic dominik don donald donna doug douglas dylan ed eduardo
    edward elena eli elisa elisabeth elise elizabeth ella ellen elliot emily emma emmanuel eric
    erica erik erika erin esther ethan eva evan fabian fatima felix fernando fiona florian francesca
    francesco francis francisco frank françois fred gabriel gabriela gary gavin georg george gerald
    gerhard giovanni giulia gordon grace graham greg gregory guillaume guy hannah hans harald harry
    heather heidi heike helen helena helmut henrik henry holger holly howard hugo ian igor ines
    ingrid irene isabel isabella isabelle ivan jack jackie jacob jacqueline jacques jake james jamie
    jan jana jane janet jared jason javier jay jean jeff jeffrey jen jenna jennifer jenny jens
    jeremy jerry jesse jessica jill jim jo joachim joan joanna joanne joe joel johanna johannes john
    jon jonas jonathan jordan jorge jose joseph josh joshua josé joão juan judith judy julia julian
    julie julien justin jörg jürgen kai kara karen karin karl kate katharina katherine kathleen
    kathryn kathy katie katja katrin katy kayla keith kelly kelsey ken kenneth kerstin kevin kim
    kimberly klaus kristen kristin kristina kurt kyle larry lars laura lauren laurent laurie lea
    leah lee lena leo leon leslie liam lily linda lindsay lindsey lisa liz lori louis louise luca
    lucas lucia lucy luis lukas luke lydia lynn madeline maggie manfred manuel manuela marc marcel
    marco marcus margaret maria marie marina mario marion mark markus marta martha martin martina
    mary maría mathias matt matteo matthew matthias maureen max maya megan meghan melanie melissa
    michael michaela michel michele michelle miguel mike miriam mohamed mohammed molly monica monika
    muhammad nadia nadine nancy naomi natalia natalie natasha nathalie nathan neil nicholas nick
    nicola nicolas nicole nikki nina noah nora olga oliver olivia olivier omar oscar owen pablo
    pamela paolo pascal patricia patrick paul paula pedro pete peter petra phil philip philipp
    philippe pierre priya rachel rafael rahul rainer raj ralf ralph randy ray raymond rebecca reiner
    renee ricardo rich richard rick rita rob robert roberto robin roger roland rolf ron ronald rosa
    ross roy russell ruth ryan sabine sabrina sally sam samantha samuel sandra sara sarah sascha
    scott sean sebastian sergio seth shannon sharon shawn sheila silke silvia simon simone sofia
    sonja sophia sophie stacy stefan stefanie stephan stephanie stephen steve steven stuart sue
    susan susanne suzanne sven sylvia tanja tanya tara taylor ted teresa terry theresa thomas
    thorsten tiffany tim timothy tina tobias toby todd tom tony tracy travis trevor tyler ulrich
    ulrike ursula uta ute uwe valerie vanessa veronica victor victoria vincent walter wayne wendy
    werner william wolfgang yvonne zach zachary zoe"""
GIVEN_NAMES = frozenset(_GIVEN.split())
