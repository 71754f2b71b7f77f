import re
import subprocess
import sys

import pytest

from simba_ls.language.simplification import simplify
from simba_ls.model import no_progress
from tests.support import PROJECT, snapshot_of

# Braces mark what goes.
WITHOUT_A_PARSE = [
    ("en", "Pick a hardy crop{ (e.g. Russian kale)} for the north bed."),
    ("en", "The pump{ (the oldest on the farm)} must be `drained`  in autumn."),
    ("en", "The ditch runs for 10 km{ (6 miles)} along the road."),
    ("en", "Drain every pump (except the new one) in autumn."),
    ("en", "Drain the pump (if it is outdoors) in autumn."),
    ("en", "The tool deletes old files (on Linux) after a week."),
    ("en", "Backups are kept for a month (the admin can't change this)."),
    ("en", "Install a recent Python (3.11 or newer) on the server."),
    ("en", "Write a Farm Work Plan (FWP) before the season starts."),
    ("en", "Equation (3) gives the flow through the pipe."),
    ("en", "Call `drain (the pump)` before the frost comes."),
    ("en", 'She wrote "the pump (the old one) is dry" in the log.'),
    ("en", "> The pump (the oldest on the farm) is dry again."),
    ("en", "Pumps (the old ones) leak."),
    ("pt", "O senador Rui Lopes{ (PXY-BA)} votou contra o projeto."),
    ("pt", "Feche as válvulas (exceto a principal) antes do inverno."),
    ("tr", "Kışın bazı sebzeler{ (örneğin lahana)} bahçede kalabilir."),
    ("tr", "Bütün vanaları (ana vana hariç) kıştan önce kapatın."),
    ("de", "Alle Ventile (das Hauptventil ausgenommen) werden im Herbst geschlossen."),
]
WITH_A_PARSE = [
    ("en", "The storm{, which lasted about three hours,} flooded the lower fields."),
    ("en", "Maria Lopez{, the director of the farm,} opened the new barn on Friday."),
    ("en", "The farmers repaired the old pump{, which stands behind the barn}."),
    ("en", "According to Ann Lee{, the manager of the farm}, the harvest was good."),
    ("en", "Each test writes a value, which is different in each run."),
    ("en", "The pumps that stand outdoors must be drained in autumn."),
    ("en", "The storm, which did not reach the coast, flooded the lower fields."),
    ("en", "The valve, which opens only when it freezes, protects the pump."),
    ("en", "Users, who have a key, can open the shed at night."),
    ("en", "We invited Maria Lopez, the director, and two farmers to the barn."),
    ("en", "Paris, London, Rome and Madrid sent their best gardeners."),
    ("en", "The farm in Austin, Texas, grows cotton and maize."),
    ("en", '"The storm, which lasted three hours, flooded the fields," she said.'),
    ("pt", "A tempestade{, que durou três horas,} inundou os campos da fazenda."),
    ("pt", "O ministro da Agricultura{, João Silva,} visitou a fazenda ontem."),
    ("pt", "Os alunos que faltaram fazem a prova amanhã."),
    ("pt", "A tempestade, que não chegou ao litoral, inundou os campos."),
]


def check(language, marked):
    text = re.sub("[{}]", "", marked)
    (document,) = snapshot_of({"a.md": text}, language=language).documents.values()
    shorter = " ".join(re.sub(r"\{.*?\}|`", "", marked).split()) if "{" in marked else None
    assert simplify(document.sentences, no_progress) == [shorter]


@pytest.mark.parametrize(("language", "marked"), WITHOUT_A_PARSE)
def test_brackets(language, marked):
    check(language, marked)


@pytest.mark.parametrize(("language", "marked"), WITH_A_PARSE)
def test_clauses(pipelines, language, marked):
    check(language, marked)


def test_commas_stay_without_a_pipeline():
    check("en", "The storm, which lasted about three hours, flooded the lower fields.")


def test_spacy_is_not_imported_when_nothing_could_go(pipelines):
    script = """
import sys
from simba_ls.language.simplification import simplify
from tests.support import S, snapshot_of
(document,) = snapshot_of({"a.md": S + " If it freezes, the pump breaks."}).documents.values()
assert simplify(document.sentences, lambda *_: None) == [None, None]
assert "spacy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=PROJECT, check=True)
