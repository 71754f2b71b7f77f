"""What the commands and environments of LaTeX and its common packages mean for prose."""

import re
from enum import Enum, auto
from functools import lru_cache

from simba_ls.formats.scanning import names
from simba_ls.model import BlockKind


class Role(Enum):
    HIDE = auto()  # it and all of its arguments leave no words
    SWITCH = auto()  # leaves no words and takes no arguments
    BREAK = auto()
    WRAP = auto()  # its last argument is prose
    LINK = auto()
    CODE = auto()
    VERBATIM = auto()
    MATH = auto()
    REFERENCE = auto()
    CITATION = auto()
    NAMED_CITATION = auto()  # plays a part in the sentence
    TERM = auto()  # a glossary entry, shown by its key
    QUOTED = auto()
    QUANTITY = auto()
    FIRST = auto()  # its first argument is prose, and the others are not
    HEADING = auto()
    CAPTION = auto()
    FOOTNOTE = auto()
    ITEM = auto()
    BEGIN = auto()
    END = auto()
    DEFINITION = auto()
    IFFALSE = auto()
    UNKNOWN = auto()


HEADINGS = {
    name: level
    for level, level_names in enumerate(
        (
            "title part chapter",
            "section frametitle",
            "subsection framesubtitle",
            "subsubsection",
            "paragraph",
            "subparagraph",
        ),
        start=1,
    )
    for name in level_names.split()
}

_NAMES = {
    Role.HIDE: "documentclass usepackage RequirePackage input include includeonly includegraphics "
    "includepdf subfile import author date thanks affiliation address email institute keywords "
    "bibliography bibliographystyle addbibresource printbibliography pagestyle thispagestyle "
    "pagenumbering setlength addtolength setcounter addtocounter stepcounter newcounter newtheorem "
    "theoremstyle numberwithin vspace phantom vphantom hphantom rule color pagecolor definecolor "
    "rowcolor cellcolor selectlanguage hyphenation geometry graphicspath addcontentsline markboth "
    "markright todo marginpar nomenclature newacronym newglossaryentry cline cmidrule fontsize "
    "lstinputlisting inputminted verbatiminput footnotemark linespread usetheme usetikzlibrary "
    "nocite addlinespace enlargethispage pagebreak nopagebreak linebreak",
    Role.SWITCH: "noindent indent centering raggedright raggedleft relax protect xspace unskip "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge em it bf sc sl rm "
    "sf tt itshape bfseries scshape slshape upshape mdseries rmfamily sffamily ttfamily normalfont "
    "selectfont hline toprule midrule bottomrule endhead endfirsthead endfoot endlastfoot qed "
    "qedhere nobreak allowbreak leavevmode ignorespaces sloppy makeatletter makeatother else fi "
    "begingroup endgroup phantomsection tightlist strut pause arraybackslash noalign",
    Role.BREAK: "par maketitle tableofcontents listoffigures listoftables newpage clearpage "
    "cleardoublepage appendix frontmatter mainmatter backmatter smallskip medskip bigskip vfill "
    "tabularnewline",
    Role.WRAP: "emph textbf textit textsl textsc textsf textrm textup textmd textnormal text "
    "underline uline hl mbox fbox makebox framebox parbox raisebox scalebox resizebox rotatebox "
    "textcolor colorbox multicolumn multirow textsuperscript textsubscript foreignlanguage alert "
    "MakeUppercase MakeLowercase only onslide uncover hypertarget",
    Role.LINK: "href hyperref hyperlink",
    Role.CODE: "texttt code",
    Role.VERBATIM: "verb lstinline mintinline url nolinkurl path",
    Role.MATH: "ensuremath ce",
    Role.NAMED_CITATION: "citet Citet textcite Textcite textcites citeauthor Citeauthor citeyear "
    "citetitle citeonline citeasnoun citealt citeA",
    Role.TERM: "gls Gls glspl Glspl acrshort acrlong acrfull ac acp acs acl acf",
    Role.QUOTED: "enquote textquote",
    Role.QUANTITY: "SI si qty num unit",
    Role.FIRST: "texorpdfstring",
    Role.HEADING: " ".join(HEADINGS),
    Role.CAPTION: "caption captionof subcaption",
    Role.FOOTNOTE: "footnote footnotetext endnote sidenote",
    Role.ITEM: "item",
    Role.BEGIN: "begin",
    Role.END: "end",
    Role.DEFINITION: "newcommand renewcommand providecommand DeclareRobustCommand def gdef edef "
    "let DeclareMathOperator newenvironment renewenvironment NewDocumentCommand "
    "RenewDocumentCommand NewDocumentEnvironment",
    Role.IFFALSE: "iffalse",
}
_ROLES = {name: role for role, spaced in _NAMES.items() for name in spaced.split()}
_FAMILIES = (  # packages and authors name their own commands after the standard ones
    (re.compile(r"[cC]ite(?!d)"), Role.CITATION),
    (re.compile(r"ref(?:range)?$"), Role.REFERENCE),
    (re.compile(r"^index|index$|label$|setup$|set$|^set[a-z]{4}"), Role.HIDE),
)


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role:
    families = (role for pattern, role in _FAMILIES if pattern.search(name))
    return _ROLES.get(name) or next(families, Role.UNKNOWN)


# Commands that take more than the one argument that is shown; the rest come before it.
ARGUMENT_COUNTS = {
    **dict.fromkeys(names("parbox raisebox scalebox rotatebox textcolor colorbox captionof"), 2),
    **dict.fromkeys(names("foreignlanguage href hyperlink hypertarget"), 2),
    **dict.fromkeys(names("resizebox multicolumn multirow"), 3),
}

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
SYMBOLS = {
    **{sign: sign for sign in "%$&#_{}"},
    **dict.fromkeys((*" \n\t,;:", "quad", "qquad", "enspace", "space", "hfill", "newline"), " "),
    **dict(
        pair.split("=", 1)
        for pair in names(
            "i=ı j=ȷ o=ø O=Ø l=ł L=Ł ss=ß ae=æ AE=Æ oe=œ OE=Œ aa=å AA=Å S=§ P=¶ dag=† pounds=£ "
            "euro=€ texteuro=€ copyright=© textcopyright=© textregistered=® texttrademark=™ dots=… "
            "ldots=… textellipsis=… textendash=– textemdash=— textdegree=° textbullet=• slash=/ "
            "textbackslash=\\ textasciitilde=~ textasciicircum=^ textunderscore=_ textbar=| "
            "textless=< textgreater=> textquotesingle=' textquotedbl=\" textquoteleft=‘ "
            "textquoteright=’ textquotedblleft=“ textquotedblright=” guillemotleft=« "
            "guillemotright=» textordmasculine=º textordfeminine=ª textmu=µ LaTeX=LaTeX TeX=TeX "
            "LaTeXe=LaTeX2e BibTeX=BibTeX eg=e.g. ie=i.e. etc=etc."
        )
    ),
    "etal": "et al.",
}
LIGATURES = {"``": "“", "''": "”", "`": "‘", "--": "–", "---": "—", "~": " "}

MATH_ENVIRONMENT = re.compile(r"equation|eqnarray|align|gather|multline|math|matrix|^array|^cases")
CODE_ENVIRONMENT = re.compile(
    r"[vV]erbatim|lstlisting|minted|alltt|code$|^algorithm|picture|^tikz|^axis|Highlighting"
)
HIDDEN_ENVIRONMENTS = names("comment thebibliography filecontents titlepage CCSXML")
ENVIRONMENT_KINDS = {
    **dict.fromkeys(
        names("itemize enumerate description list compactitem compactenum"), BlockKind.LIST_ITEM
    ),
    **dict.fromkeys(names("tabular tabularx tabulary longtable tblr tabu"), BlockKind.CELL),
    **dict.fromkeys(names("quote quotation verse displayquote citacao"), BlockKind.QUOTE),
    **dict.fromkeys(names("note warning tip tcolorbox mdframed alertblock"), BlockKind.NOTE),
}
