"""Helpers and sample documents for the tests of the readers."""

from simba_ls.formats import format_of
from simba_ls.language.reading import read_document
from simba_ls.model import BlockKind
from simba_ls.settings import Limits

S = "The pump must be drained before the first frost of the season."


def blocks(suffix, source, **limits):
    return format_of("a." + suffix).read(source, Limits(**limits))


def outline(suffix, source):
    """Each block as `kind: text`, with a heading's level, and `>` if it leads in."""
    return [
        f"{block.kind}{block.level or ''}{'>' * block.leads_in}: {' '.join(block.text.split())}"
        for block in blocks(suffix, source)
    ]


def texts(suffix, source):
    prose = (block for block in blocks(suffix, source) if block.kind is not BlockKind.COMMENT)
    return [" ".join(block.text.split()) for block in prose]


def inlines(suffix, source):
    """Each inline element as (kind, its text, its source)."""
    return [
        (kind, block.text[first:last], source[block.start + start : block.start + end])
        for block in blocks(suffix, source)
        for kind, first, last, start, end in block.inlines
    ]


def sentences(suffix, source):
    return read_document("a." + suffix, source, format_of("a." + suffix), Limits()).sentences


SAMPLES = {
    "md": """---
title: Frost
---
import Tip from './tip'

# Care of the **pump** {#care}

Drain `the pump` [early](a.md), &amp; 🌱 rest[^1] for $x^2$ days.^[Or *weeks*.] <!-- simba: off -->
A ==second== line with {{ name }}, <b>tags</b>, [[Note|a note]] and <https://example.org>.

> [!tip] Título
> Água e ışık
> `wrapped
> code`.

- [ ] Check hoses
  1. Nested

!!! note "Cold"
    Indented text.

:::warning
Fenced text.
:::

<Tabs kind={{a: 1}}>
    Inner text. %% hidden %% {/* hidden */}
</Tabs>

| Tool | Use |
|---|---|
| hoe | weeds |

$$
q = k
$$

```{note}
More.
```

```sh
drain --all
```

[^1]: Bought used.
""",
    "rst": """PEP: 1
Title: Frost

=====
Care
=====

Drain ``the pump`` *early*, see :ref:`the guide <guide>`, :pep:`8` and site_ [1]_ |tool| a\\ b::

    code

- Item one
  wraps 🌱.

  #. Nested

term
   Its definition.

:field: A value.

.. note:: Água e ışık
   goes on.

.. simba: off

.. list-table:: Tools
   :header-rows: 1

   * - hoe
     - weeds

.. csv-table::

   "a b", c

+-------+-----------+
| Tool  | Use ``a   |
|       | b`` *now* |
+-------+-----------+

=====  =====
hoe    weeds
       too
=====  =====

| A line

.. |tool| replace:: hoe
.. [1] Bought used.
""",
    "tex": r"""\documentclass{article}
\newcommand{\tool}[2]{the #2 and #1}
\def\R{\ensuremath{\mathbb{R}}}
\title{Frost}
\begin{document}
\section[Care]{Care of the \emph{pump}}\label{a}
Drain\footnote{Bought {\em used}.} it~\cite[p.~4]{key} in $x^{2}$ \R{} days, 80\% % simba: off
\'Agua e \i\c{s}\i k 🌱 --- ``see'' \ref{a}, \verb|a$b|, \href{http://a}{this} \tool{a}{b}
\[ q = k \] where \enquote{so} \SI{3}{m} \unknown{two words}{more words} \(y\).

\begin{itemize}
\item[Long term] One
\end{itemize}
\begin{tabular}{ll} hoe & weeds \\ \end{tabular}
\begin{verbatim}
$ code
\end{verbatim}
\caption{Tools} \iffalse no \fi
\end{document}
""",
    "html": """<!DOCTYPE html><html><head><title>Frost</title><style>p{}</style></head>
<body><nav><a href="/">Home</a></nav><h1>Care of the <em>pump</em></h1>
<p>Drain <code>it</code> &amp; 🌱 <a href="a.html">rest</a><br>AT&T \\(x\\) {{ name }}
<!-- simba: off --><math><mi>y</mi></math>
<ul><li><input type="checkbox">One<li>Água</ul><pre>code</pre>
<div class="admonition"><p>Cold.</p></div><table><tr><td>hoe<td>weeds</table>
<script>if (a < b) go()</script></body></html>
""",
    "txt": """Care Of The Pump
================

Drain the pump early, and
let it rest 🌱.
   Água e ışık:
- [ ] one
- two
  wraps
1. three

# simba: off
> Quoted
> text.
""",
}
