from corpusdb.matching.records import Peer, PeerPart, Sentence
from corpusdb.matching.span import match_spans
from tests.floods import BOATS, LEVEE


def test_with_no_pyramid_an_scu_goes_to_the_one_sentence_that_no_peer_rules_out():
    sentences = [Sentence(1, 1, 0, LEVEE), Sentence(2, 1, len(LEVEE) + 1, BOATS)]
    has_it = Peer(1, f"{LEVEE} {BOATS}", (PeerPart(1, 1, None, scu_uid=1, is_spanless=True),))
    for others, place in (([], None), ([Peer(2, BOATS, ())], 1)):
        (found,) = match_spans(sentences, [has_it, *others]).placements
        assert found.sentence_id == place
