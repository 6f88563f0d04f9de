"""The labels of a Chinese credit line, by the role of whoever they name."""

WRITER, REPORTER, POSTER, SUPPLIER = "writer", "reporter", "poster", "supplier"
SOURCE, CHIEF, EDITOR, STAFF, OTHER = "source", "chief", "editor", "staff", "other"

# In simplified characters. Where two labels start at one character, the earlier role has it.
LABELS = {
    OTHER: """摄影记者 图片记者 图片来源 照片来源 配图来源 封面来源 视频来源 数据来源 资金来源
        选稿 分享到 分享 字号 字体 点击 浏览 阅读 发布时间 发表时间 更新时间 添加时间 录入时间
        发布日期 成文日期 发文日期 更新日期 时间 日期 发布于 发表于 更新于 作者单位 的作者
        本书作者 该书作者 原书作者 论文作者 通讯作者 第一作者""",
    CHIEF: "责任编辑 责编",
    REPORTER: """记者 见习记者 实习记者 特约记者 首席记者 通讯员 特约通讯员 实习生 评论员
        特派员 信息员 报道员 见习编辑 专栏作者 编译""",
    STAFF: """美术编辑 视频编辑 图片编辑 美编 校对 审核 审校 审稿 核稿 审定 审签 编审 编校
        复核 监审 监制 排版 主编 签发 初审 复审 终审 一审 二审 三审 统筹 策划 值班主任 录入
        制图 摄像 剪辑""",
    EDITOR: "编辑 编集",
    SOURCE: "来源于 来源 来自 稿源 出处 转载自 转载于 转自 摘自 原载 出典 출처",
    SUPPLIER: "供稿单位 供稿部门 供稿人 供稿",
    WRITER: """作者简介 原作者 作者 撰稿人 撰稿 撰文 撰写 拟稿人 拟稿 执笔人 执笔者 执笔 主笔
        采写 采访 文案 著者 笔者 ライター""",
    POSTER: "发布者 发布人 投稿者 投稿人 博主",
}
# What may stand before a label, as in 本文来源 and 值班编辑.
QUALIFIERS = """本文 本期 本版 值班 执行 实习 网站 网络 微信 新媒体 文字 文章 图文 稿件 信息
    新闻 内容 资讯 素材"""
_PAIRS = """记記 编編 辑輯 责責 来來 处處 转轉 载載 讯訊 员員 实實 习習 见見 评評 论論 采採
    写寫 访訪 发發 布佈 审審 对對 监監 制製 摄攝 时時 间間 图圖 执執 笔筆 于於 译譯 网網 约約
    专專 栏欄 统統 筹籌 划劃 签簽 终終 复複 单單 闻聞 资資 内內 点點 击擊 阅閱 读讀 浏瀏 览覽
    视視 频頻 数數 据據 书書 该該 简簡 络絡"""
TRADITIONAL = {pair[0]: pair[1] for pair in _PAIRS.split()}

OUTLET_ENDINGS = (*"网網报報社", "新闻", "新聞", "专栏", "电视台", "电台", "周刊", "客户端", "融媒")
