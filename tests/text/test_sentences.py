import pytest

from corpusdb.text.sentences import sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "We crossed to the bank. |Nobody paid the tax. |Few knew the story. |Rain fell.",
        "They thanked Sanchez. |Crews slept in the galleries. |She was ill. |Doctors said no.",
        "Plants in Dover, Ida.; and Ely back Prop. 5 and the A.D.D. clinic. |Others do not.",
        "The shop is on Main St. |It opens at nine.",
        "Gov. Ames of Mass. met Dr. Lee at No. 4 on St. John Ave. in Jan. 2031. |They left.",
        "Sie rief: »Das Boot sinkt!« |Niemand kam.",
        "Il dit : « Le bac coule. » |Personne ne vint. |« Vite », dit-elle.",
        "The mill burned in 1912.[3][4] |It was rebuilt.[citation needed] |It stands.[12]",
        "The mill burned.\u00b9\u00b2 |It was rebuilt.",
        "It rained. |Nobody was hurt.|The mayor blamed Acme.|He left.",
        "See Acme.Com for the U.S.Army report, or call System.Console to print it.",
        "It is open Oct. 30-Nov. 2 at the pier. |Entry is free.",
    ],
)
def test_sentences_end_where_a_reader_would_say(marked):
    text = marked.replace("|", "")
    assert [text[slice(*span)] for span in sentence_spans(text)] == [
        each.strip() for each in marked.split("|")
    ]
