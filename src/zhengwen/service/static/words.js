export const WORDS = {
  en: {
    tagline: "The article of any web page: title, date, authors and body.",
    otherLanguage: "中文",
    paste: "Paste a page's HTML here, or drop a saved page (.html, .mhtml, .gz).",
    url: "The page's address (optional)",
    method: "Method",
    choose: "Choose a file",
    example: "Example",
    extract: "Extract",
    article: "Article",
    explanation: "Explanation",
    images: "Load images from their sites",
    image: "image",
    working: "Extracting…",
    nothing: "Paste some HTML or choose a file first.",
    empty: "No article was found on this page.",
    failed: "That did not work: ",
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
    paste: "在此粘贴网页的 HTML，或拖入保存的网页（.html、.mhtml、.gz）。",
    url: "网页地址（可不填）",
    method: "方法",
    choose: "选择文件",
    example: "示例",
    extract: "提取",
    article: "文章",
    explanation: "提取依据",
    images: "从原网站加载图片",
    image: "图片",
    working: "正在提取…",
    nothing: "请先粘贴 HTML 或选择文件。",
    empty: "这个网页里没有找到文章。",
    failed: "提取失败：",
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
