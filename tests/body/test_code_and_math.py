import pytest

CODE = "if a:\n\n    b()"


@pytest.mark.parametrize(
    "markup",
    [
        "<pre class='language-python'>if a:\n\n    b()\n</pre>",
        "<pre><button>Copy</button><code class='hljs python'>"
        "if a:<br><br>&nbsp; &nbsp; b()</code></pre>",
        "<div class='highlight-python'><div><pre><span class=linenos>1</span>if a:\n"
        "<span class=linenos>2</span>\n<span class=linenos>3</span>    b()</pre></div></div>",
        "<p><code class=python>if a:<br>\n<br>\n&nbsp; &nbsp; b()</code></p>",
        "<div class=python style='font-family: Menlo, monospace; white-space: pre'>"
        "<div>if a:</div><br><div>    b()</div></div>",
        "<pre data-lang=python><div>if a:</div><div></div><div>    b()</div></pre>",
        "<pre data-lang=python><code>if a:</code><code><br></code><code>    b()</code></pre>",
        "<pre lang=python><span class=line>if a:</span><span class=line><br></span>"
        "<span class=line>    b()</span></pre>",
        "<table class='lang-python'><tr><td><pre>1\n2\n3</pre>"
        "<td><pre>if a:\n\n    b()</pre></table>",
        "<div class='syntaxhighlighter python'><div class=toolbar>?</div><table><tr>"
        "<td class=gutter><div class=line>1</div><div class=line>2</div></td><td class=code>\n"
        "<div class=line><code>if</code> <code>a:</code></div>\n<div class=line></div>\n"
        "<div class=line><code>&nbsp;&nbsp;&nbsp;&nbsp;</code><code>b()</code></div></table></div>",
        "<table class='js-file-line-container lang-python'>\n<tr>\n<td class=blob-num></td>\n"
        "<td>if a:</td></tr>\n<tr><td class=blob-num></td><td>\n</td></tr>\n"
        "<tr><td class=blob-num></td><td>    b()</td></tr></table>",
        "<pre class='brush: python;'><ol>\n<li>if a:</li>\n<li></li>\n<li>    b()</li></ol></pre>",
    ],
)
def test_highlighters_give_the_same_listing(render, markup):
    body = render(markup)
    assert body.text == CODE
    assert body.markdown == f"```python\n{CODE}\n```"


def test_a_listing_of_numbers_is_no_gutter(render):
    assert (
        render("<pre class=line-numbers>print(1)</pre><pre>1\n2</pre>").text == "print(1)\n\n1\n2"
    )


def test_chinese_prose_in_pre_becomes_paragraphs(render):
    assert (
        render("<pre>明天停水一天。\n请提前储水。</pre>").markdown
        == "明天停水一天。\n\n请提前储水。"
    )


MATHML = "<msup><mi>x</mi><mn>2</mn></msup>"
ANNOTATED = (
    f"<math><semantics>{MATHML}"
    "<annotation encoding='application/x-tex'>%s</annotation></semantics></math>"
)


@pytest.mark.parametrize(
    "formula",
    [
        f"<span class=katex>{ANNOTATED % 'x^{2}'}<span class=katex-html>x2</span></span>",
        "<span class=katex><span class=katex-mathml>\nx\n2\n x^{2}\n</span><span>x2</span></span>",
        "<script type='math/tex'>x^{2}</script>",
        "<span class=MathJax_Preview>x2</span><span class=MathJax>x2</span>"
        "<script type='math/tex'>x^{2}</script>",
        f"<span class=MathJax_Preview>x2</span>"
        f"<span class=MathJax data-mathml='<math>{MATHML}</math>'>x2</span>",
        f"<mjx-container><mjx-math>x2</mjx-math>"
        f"<mjx-assistive-mml><math>{MATHML}</math></mjx-container>",
        "<span class=mwe-math-element><span style='display:none'>"
        + ANNOTATED % "{\\displaystyle x^{2}}"
        + "</span><img src=/x.svg alt=x></span>",
        "<span class=ztext-math data-tex='x^{2}'>x2</span>",
        "<img class=latex src=/latex.php alt='x^{2}'>",
        f"<math>{MATHML}</math>",
    ],
)
def test_a_formula_comes_once_as_latex(render, formula):
    body = render(f"<p>So {formula} grows.</p>")
    assert body.text == body.markdown == "So $x^{2}$ grows."
    assert not body.images


def test_display_formula_is_not_escaped(render):
    body = render("<script type='math/tex; mode=display'>\\sum_{i} a_i</script>")
    assert body.markdown == "$$\\sum_{i} a_i$$"


def test_mathml_layouts(render):
    body = render(
        "<math><mfrac><mi>α</mi><msqrt><mi>b</mi></msqrt></mfrac><mo>≤</mo><mi>sin</mi>"
        "<mover><mi>x</mi><mo>¯</mo></mover><mtext>5%</mtext></math>"
    )
    assert body.text == "$\\frac{\\alpha}{\\sqrt{b}}\\le\\sin\\bar{x}\\text{5\\%}$"


def test_doubtful_tex_is_a_formula_only_where_a_script_would_typeset_it(render):
    markup = "<p>Pay $5 or $6 for \\(a\\)</p>"
    assert render(markup, above="<script src=/mathjax.js></script>").markdown.endswith("$6 for $a$")
    assert "$a" not in render(markup).markdown


def lines(template):
    return "".join(template.format(n=n, line=line) for n, line in enumerate(CODE.split("\n"), 1))


@pytest.mark.parametrize(
    "markup",
    [
        f"<div data-slate-type=pre><div>{lines('<div><span>{line}</span></div>')}</div></div>",
        f"<div>{lines('<div data-type=code-line>{line}</div>')}</div>",
        f"<div class=x1>{lines('<div class=cm-line>{line}</div>')}</div>",
        f"<div data-language=python>{lines('<div>{line}</div>')}</div>",
        f"<div class=hljs>{lines('{line}<br>')}</div>",
        f"<div class=blockcode><ol>{lines('<li>{line}<br>')}</ol><em>复制代码</em></div>",
        f"<table>{lines('<tr><td>{n}<td><pre>{line}</pre>')}</table>",
        f"<pre>{lines('<div><span>{n}</span><span>{line}</span></div>')}</pre>",
        f"<pre>{lines('<div><div>{n}</div><div>{line}</div></div>')}</pre>",
        f"<pre>{lines('<div><span>{n}</span><div>{line}</div></div>')}</pre>",
        f"<pre>{lines('<div><i style=user-select:none> {n} </i>{line}</div>')}</pre>",
        f"<pre><div><div>python<a>Copy code</a></div><div><code>{CODE}</code></div></div></pre>",
        f"<div><div><span>Python</span><button>Copy</button></div><pre>{CODE}</pre></div>",
        f"<div><span class=lang>py</span><pre>{CODE}</pre><div>复制</div></div>",
        f"<code class='hl language-py'>{CODE}</code>",
        f"<pre><code>{lines('<span data-line>{line}</span>')}</code></pre>",
        f"<pre><code>{lines('<span class=flex><i>{n}</i><i>{line}</i></span>')}</code></pre>",
        f"<pre>{lines('<span style=color:teal> {n}</span> {line}<br>')}</pre>",
        f"<pre><div><div class=a>Python</div><div class=b>{CODE}</div></div></pre>",
        f"<table class=code>{lines('<tr><td>{n}<td><code>{line}</code>')}</table>",
        f"<div style='white-space:pre;font-family:Consolas'>{CODE}</div>",
    ],
)
def test_editors_lines_gutters_and_labels(render, markup):
    body = render(markup)
    assert body.text == CODE
    assert body.markdown.endswith(f"\n{CODE}\n```")


@pytest.mark.parametrize(
    "markup",
    [
        "<div class=highlight>Tickets (two for each guest) are sold at the door.</div>",
        "<div class=promo-code>SPRING24</div>",
        "<div class=cm-content><p>One</p><p>Two</p></div>",
        "<p><code class=literal>mv a\nb</code></p>",
        "<div data-lang=en><div>One</div><div>Two</div></div>",
        "<table><tr><td>1<td>Run it: <pre>go</pre></table>",
    ],
)
def test_what_only_resembles_a_listing_is_text(render, markup):
    assert not render(markup).markdown.startswith("```")


def test_a_box_named_for_code_that_reads_like_code(render):
    body = render("<div class=article-code>a = f(1);<br>b = g(a);</div>")
    assert body.markdown == "```\na = f(1);\nb = g(a);\n```"


def test_a_wrapper_of_prose_names_no_language(render):
    assert "```\n" + CODE in render(f"<div class=c><p>A<p>B</p><pre>{CODE}</pre></div>").markdown


def test_code_keeps_its_own_numbers_and_words(render):
    assert render("<pre><b>1</b> ann\n<b>2</b> bo</pre>").text == "1 ann\n2 bo"
    assert render("<pre><span>import</span> <span>copy</span></pre>").text == "import copy"
    assert render("<pre><code><div><span>sh</span> a</div></code></pre>").text == "sh a"
    assert render("<h3>Python</h3><pre>a</pre>").text == "Python\n\na"


@pytest.mark.parametrize(
    "formula",
    [
        "<span data-formula='x^{2}'><svg><path/></svg></span>",
        "<span data-math='x^{2}'><span class=katex><span class=katex-html>x2</span></span></span>",
        "<span class=ql-formula data-value='x^{2}'>x2</span>",
        "<span class='math inline'>\\(x^{2}\\)</span>",
        "<span class='math inline'>x^{2}</span>",
        "<math-renderer>$x^{2}$</math-renderer>",
        '<span class=latex-rendered data-attrs=\'{"persistentExpression":"x^{2}"}\'></span>',
        "<mml:math><mml:msup><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math>",
        "<img src='//f.example/equation?tex=x%5E%7B2%7D' alt='[公式]'>",
        "<img src='//f.example/gif.latex?\\inline&space;x^{2}'>",
        "<img src='//f.example/chart?cht=tx&chs=1&chl=x%5E%7B2%7D'>",
        "<img src=/f/1.png alt='$x^{2}$'>",
        "<code class=language-math>x^{2}</code>",
        "<span class=mjx-chtml><span class=mjx-math aria-label='x^{2}'>x2</span></span>",
        "<script type=math/mml><math><msup><mi>x</mi><mn>2</mn></msup></math></script>",
        "<img src=/f/1.png data-latex='x^{2}'>",
        "<mjx-container><svg><g><g data-mml-node=math><g data-mml-node=msup><g data-mml-node=mi>"
        "<use data-c=1D465 /></g><g data-mml-node=mn><use data-c=32 /></g></g></g></g></svg>"
        "</mjx-container>",
        "<mjx-container><mjx-math><mjx-msup><mjx-mi><mjx-c class='mjx-c1D465 TEX-I'></mjx-c>"
        "</mjx-mi><mjx-script><mjx-mn><mjx-c class=mjx-c32></mjx-c></mjx-mn></mjx-script>"
        "</mjx-msup></mjx-math></mjx-container>",
    ],
)
def test_tex_in_attributes_addresses_and_drawings(render, formula):
    body = render(f"<p>So {formula} grows.</p>")
    assert body.markdown == "So $x^{2}$ grows."


def test_a_name_alone_makes_no_formula(render):
    markup = "<div data-math=katex><p>Take <span class=formula>two scoops</span>.</p></div>"
    assert render(markup).text == "Take two scoops."


@pytest.mark.parametrize(
    "markup",
    [
        "<div><pre aria-hidden=true>1\n2\n3</pre><pre>if a:\n\n    b()</pre></div>",
        "<div><code class='hl block'>if a<span class=hover-info>a: int</span>:\n\n    b()</code>",
        "<div class=cm-gutters><div>1⌄</div></div><div><div class=cm-line>if a:</div>"
        "<div class=cm-line><br></div><div class=cm-line>    b()</div></div>",
    ],
)
def test_what_stands_beside_the_code_is_left_out(render, markup):
    assert render(markup).text == CODE


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        (r"<p>So \(x^2\) and $a_i$ cost $5 or $6.</p>", "So $x^2$ and $a_i$ cost $5 or $6."),
        (r"<p>\begin{align*} a_1 \end{align*}</p>", r"$$\begin{align*} a_1 \end{align*}$$"),
        ("<p>So<br>$$<br>a_1 =<br>b_1<br>$$</p>", "So  \n$$a_1 = b_1$$"),
        ("<p>$$<br>Open daily<br>$$</p>", "$$  \nOpen daily  \n$$"),
        ("<script type='math/tex; mode=display'>% <![CDATA[\na < b %]]></script>", "$$a < b$$"),
        (r"<p><span data-tex='a=b\\'></span></p>", "$$a=b$$"),
        (r"<p>So <img src=/1.svg alt='\nabla f'>.</p>", r"So $\nabla f$."),
        ("<p>So <object data=/math/1.svg>x</object>.</p>", "So $x$."),
        ("<math><mi mathvariant=double-struck>R</mi></math>", r"$\mathbb{R}$"),
    ],
)
def test_tex_as_blogs_leave_it(render, markup, markdown):
    assert render(markup).markdown == markdown


@pytest.mark.parametrize("alt", [r"C:\Users\ann\a.jpg", "Graph of x^2", "^_^"])
def test_an_alt_text_that_is_no_formula(render, alt):
    assert render(f"<p>So <img src=/1.png alt='{alt}'> it is.</p>").text == "So it is."


def stack(kind, *rows):
    inner = "".join(f"<span><span class=pstrut></span><span>{row}</span></span>" for row in rows)
    return f"<span class={kind}><span class=vlist-t><span class=vlist>{inner}</span></span></span>"


def test_katex_without_its_mathml(render):
    typeset = f"<span>x</span>{stack('msupsub', '2')}{stack('mfrac', 'b', '', 'π')}"
    markup = f"<span class=katex><span class=katex-html>{typeset}</span></span>"
    assert render(markup).text == r"$x^{2}\frac{\pi}{b}$"


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac linethickness=0px><mi>n</mi><mi>k</mi></mfrac>", r"{n\atop k}"),
        ("<mfenced open={ close='' separators=''><mi>a</mi><mi>b</mi></mfenced>", r"\{ab"),
        (
            "<mfenced separators=';,'><mi>a</mi><mi>b</mi><mi>c</mi><mi>d</mi></mfenced>",
            "(a;b,c,d)",
        ),
        (
            "<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>",
            "{}_{6}^{14}C",
        ),
        ("<mmultiscripts><mi>R</mi><mi>i</mi><none/></mmultiscripts>", "R_{i}"),
        (
            "<munder><munder><mi>a</mi><mo>⏟</mo></munder><mi>n</mi></munder>",
            r"\underbrace{a}_{n}",
        ),
        ("<munder><mo>∑</mo><mi>i</mi></munder>", r"\sum_{i}"),
        ("<munder><mo>=</mo><mi>i</mi></munder>", r"\underset{i}{=}"),
        ("<mtext>if α_ </mtext>", r"\text{if }\alpha\text{\_ }"),
    ],
)
def test_mathml_keeps_its_meaning(render, mathml, latex):
    assert render(f"<math>{mathml}</math>").text == f"${latex}$"


@pytest.mark.parametrize(
    "markup",
    [
        "<script type='math/tex; mode=display'>{}</script>",
        "<div class=arithmatex>\\[{}\\]</div>",
        "<p>$${}$$</p>",
    ],
)
def test_a_comment_in_tex_ends_with_its_line(render, markup):
    assert render(markup.format("x^2 % why\n+ y_1")).markdown == "$$x^2 + y_1$$"
