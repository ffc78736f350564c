import subprocess
import sys

import pytest

from corpusdb.errors import CorpusError
from corpusdb.text.languages import find_language, language_code
from corpusdb.text.pieces import summary_sentences
from corpusdb.text.words import count_words

SENTENCES = {
    "de": ["Der Rat hat am 3. Oktober 40 Mrd. Euro bewilligt.", "Die Opposition stimmte dagegen."],
    "fr": ["M. Dupont a fermé l'usine en mai.", "Les ouvriers ont reçu une lettre de Mme. Roux."],
    "es": ["la fábrica cerró en mayo .", "los trabajadores recibieron una carta ."],
    "hi": ["कारखाना मई में बंद हो गया।", "मजदूरों को पत्र मिला।"],
    "th": ["โรงงานปิดในเดือนพฤษภาคม", "คนงานได้รับแจ้งทางจดหมาย"],
    "zh": ["工厂五月关闭了。", "工人收到了通知。"],
}


@pytest.mark.parametrize(("language", "sentences"), SENTENCES.items())
def test_a_language_is_found_and_cut_by_its_own_rules(language, sentences):
    assert find_language(sentences) == find_language(sentences[::-1]) == language
    assert summary_sentences(" ".join(sentences), language) == sentences
    assert summary_sentences(" ".join(sentences * 600), language) == sentences * 600


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ciao!",
        "Ann: yo wassup bro lol\nBo: nm u? gonna hit da gym l8r\nAnn: k cya m8 ttyl",
        "Juan Carlos Ramirez meets Jose Maria Aznar, Felipe Gonzalez",
        "Bayern Munich beat Borussia Monchengladbach, Schalke, Werder Bremen, Eintracht Frankfurt",
        "Q3 adj EPS $1.20, sales up 4 pct; sees FY adj EPS $4.",
        "The sign said 工厂关闭, which means that the mill is closed.",
    ],
)
def test_short_or_slangy_english_is_english(text):
    assert find_language([text]) == "en"


def test_plain_english_loads_no_model():
    script = (
        "import sys; from corpusdb.text.languages import find_language as find;"
        "find(['The mill closed in May, and workers were told by letter.']);"
        "sys.exit('py3langid' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("en", "A well-known mill, 工厂.", 4),
        ("de", "Über 3,5 Prozent größer!", 4),
        ("hi", "मजदूरों को पत्र मिला।", 4),
        ("zh", "工厂在2024年关闭。", 7),
        ("ja", "コーヒーを飲む。", 7),
    ],
)
def test_words_are_counted_as_the_script_has_them(language, text, count):
    assert count_words(text, language) == count


def test_a_code_loses_its_region_and_a_name_is_refused():
    assert [language_code(each) for each in ("DE", "pt-BR", "en_US")] == ["de", "pt", "en"]
    for wrong in ("German", "eng"):
        with pytest.raises(CorpusError, match="ISO 639-1"):
            language_code(wrong)
