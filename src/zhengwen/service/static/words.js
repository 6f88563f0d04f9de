export const WORDS = {
  en: {
    tagline: "The article of any web page: title, date, authors and body.",
    otherLanguage: "中文",
    paste: "Paste a page's HTML or address here, or drop a saved page (.html, .mhtml, .gz).",
    url: "The page's address (optional)",
    urlToFetch: "An address to fetch",
    addressOfPasted: "The pasted page's address (optional)",
    choose: "Choose a file",
    discard: "Remove the file",
    example: "Example",
    extract: "Extract",
    method: "Method",
    auto: "A trained model. The best choice for most pages.",
    vote: "Paragraphs vote for the element that holds them.",
    density: "Takes the region with the most text and fewest links.",
    visual: "Looks at the page in a browser. Slow; sees what CSS hides.",

    working: "Extracting…",
    found: (kind, count, confidence) => `${kind} · ${count} words · confidence ${confidence}`,
    kinds: { article: "An article", forum: "A thread", index: "A list page", other: "Not an article" },
    nothing: "Paste some HTML or an address, or choose a file first.",
    tooLarge: (size, limit) => `The file has ${size}, and this server takes at most ${limit}.`,
    unreadable: "That cannot be read as a file. Choose the page's .html or .mhtml file, not its folder.",
    failed: "That did not work: ",
    unreachable: "The server does not answer. Check that zhengwen serve is running, then extract again.",
    notCopied: "The browser did not allow copying. Select the text and copy it yourself.",

    empty: "No article was found. Look for its text in the explanation and make it the body. If it is not there, scripts build it: use zhengwen --render.",
    unsure: "The confidence is low, so the body may be wrong. Try another method, or open the explanation and click the right part.",
    listPage: "This is a list of other pages. See its entries, and extract one of them.",
    unmatched: (option) => `The ${option} matches nothing on this page. Undo it, or pick the part again.`,
    walls: {
      paywall: "A paywall cuts this article short. If you subscribe, save the whole page from your browser and drop it here.",
      consent: "This is a consent form, not the article. Answer it in your browser, save the page and drop it here.",
      login: "This page asks for a login. Log in with your browser, save the page and drop it here.",
      challenge: "The site answered with a check for robots. Open the page in your browser, save it and drop it here.",
      gone: "The site says that this page is gone. Check the address.",
    },

    article: "Article",
    posts: "Posts",
    entries: "Entries",
    attachments: "Attachments",
    explanation: "Explanation",
    images: "Load images from their sites",
    image: "image",
    embed: "embed",
    nextPage: "Next page",
    frontMatter: "Front matter",
    comments: "With comments",
    copy: (format) => `Copy ${format}`,
    download: "Download",

    howToMend: "Wrong result? Click a block, widen the choice if needed, and make it the body or remove it.",
    extent: (count) => (count === 1 ? "1 block" : `${count} blocks`),
    wider: "Wider",
    narrower: "Narrower",
    makeBody: "Make it the body",
    remove: "Remove it",
    asTitle: "Use as title",
    asDate: "Use as date",
    asAuthor: "Use as author",
    rule: "To keep this for the site, put the rule in sites.toml and pass --rules sites.toml.",
    ruleWithoutHost: "To keep this, put the rule in sites.toml with the site's host in place of example.com, and pass --rules sites.toml.",
    copyRule: "Copy the rule",
    undo: "Undo",
    reset: "Undo all",

    page: `<title>The night ferry returns - Estuary Post</title>
<nav><a href="/">Home</a> <a href="/local">Local</a> <a href="/travel">Travel</a></nav>
<article>
  <h1>The night ferry returns</h1>
  <p class="date">Published 12 April 2024</p>
  <p>After eleven years without one, the estuary has a night ferry again. The first boat left the north pier at half past ten with forty passengers and nine bicycles.</p>
  <p>The service is meant for hospital and warehouse staff, whose shifts end <em>after</em> the last bus. Until now they faced a drive of thirty miles.</p>
  <p>The harbour board will run it for a year, and keep it if each crossing carries twenty people.</p>
</article>
<aside><h2>Most read</h2><a href="/clock">A town clock is wound for the last time</a></aside>
<footer>© Estuary Post. All rights reserved.</footer>`,
  },
  zh: {
    tagline: "从任意网页中提取标题、日期、作者和正文。",
    otherLanguage: "English",
    paste: "在此粘贴网页的 HTML 或网址，或拖入保存的网页（.html、.mhtml、.gz）。",
    url: "网页地址（可不填）",
    urlToFetch: "要抓取的网址",
    addressOfPasted: "所粘贴网页的地址（可不填）",
    choose: "选择文件",
    discard: "移除文件",
    example: "示例",
    extract: "提取",
    method: "方法",
    auto: "训练好的模型，适合绝大多数网页。",
    vote: "由各段落投票，选出容纳它们的元素。",
    density: "取文字最密、链接最少的区域。",
    visual: "在浏览器中看版面。较慢，能识别被样式隐藏的内容。",

    working: "正在提取…",
    found: (kind, count, confidence) => `${kind} · 字数 ${count} · 置信度 ${confidence}`,
    kinds: { article: "文章", forum: "论坛主题", index: "列表页", other: "非文章页" },
    nothing: "请先粘贴 HTML 或网址，或选择文件。",
    tooLarge: (size, limit) => `文件有 ${size}，本服务最多接受 ${limit}。`,
    unreadable: "无法读取该文件。请选择网页的 .html 或 .mhtml 文件，而不是文件夹。",
    failed: "提取失败：",
    unreachable: "服务没有响应。请确认 zhengwen serve 正在运行，然后重新提取。",
    notCopied: "浏览器不允许复制。请选中文字后手动复制。",

    empty: "没有找到文章。请在“提取依据”中找到正文并设为正文；如果那里也没有，说明正文由脚本生成，请用 zhengwen --render。",
    unsure: "置信度较低，正文可能有误。请换一种方法，或在“提取依据”中点选正确的部分。",
    listPage: "这是列表页。请查看“条目”，再提取其中的文章。",
    unmatched: (option) => `${option} 在本页没有匹配到任何元素。请撤销或重新点选。`,
    walls: {
      paywall: "文章被付费墙截断。如已订阅，请在浏览器中保存完整网页后拖到这里。",
      consent: "这是征求同意的页面，不是文章。请在浏览器中作答，保存网页后拖到这里。",
      login: "该网页要求登录。请在浏览器中登录，保存网页后拖到这里。",
      challenge: "网站返回了人机验证。请在浏览器中打开该网页，保存后拖到这里。",
      gone: "网站提示该网页已不存在。请检查网址。",
    },

    article: "文章",
    posts: "帖子与评论",
    entries: "条目",
    attachments: "附件",
    explanation: "提取依据",
    images: "从原网站加载图片",
    image: "图片",
    embed: "嵌入内容",
    nextPage: "下一页",
    frontMatter: "加 YAML 元数据",
    comments: "附上评论",
    copy: (format) => `复制 ${format}`,
    download: "下载",

    howToMend: "结果不对？点选一个文本块，按需扩大范围，再设为正文或将其移除。",
    extent: (count) => `${count} 个文本块`,
    wider: "扩大",
    narrower: "缩小",
    makeBody: "设为正文",
    remove: "移除",
    asTitle: "设为标题",
    asDate: "设为日期",
    asAuthor: "设为作者",
    rule: "要对该网站一直生效，请把规则写入 sites.toml，并加上 --rules sites.toml。",
    ruleWithoutHost: "要一直生效，请把规则写入 sites.toml，将 example.com 改为网站的域名，并加上 --rules sites.toml。",
    copyRule: "复制规则",
    undo: "撤销",
    reset: "全部撤销",

    page: `<title>山区茶园用上单轨运输车_青溪新闻网</title>
<nav><a href="/">首页</a> <a href="/local">本地</a> <a href="/farm">三农</a></nav>
<div class="main">
  <h1>山区茶园用上单轨运输车</h1>
  <div class="info">2024年4月12日 09:30　来源：青溪日报</div>
  <div class="content">
    <p>清明前后是青溪乡最忙的时候。过去，刚采下的鲜叶要靠人背下山，走一趟得四十分钟。</p>
    <p>今年春天，<strong>三条单轨运输线</strong>在茶园里建成。一台小车一次能运两百公斤，八分钟就到山脚的加工厂。</p>
    <p>合作社算过一笔账：鲜叶损耗从一成降到不足百分之二，每亩茶园能多收入六百元左右。</p>
  </div>
</div>
<div class="related"><h2>相关阅读</h2><a href="/crane">湿地迎来第一批越冬的白鹤</a></div>
<footer>青溪新闻网 版权所有</footer>`,
  },
};
