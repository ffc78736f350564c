import inspect
import re

import pytest

from corpusdb import Corpus

METHODS = [name for name, _ in inspect.getmembers(Corpus, inspect.isfunction) if name[0] != "_"]


@pytest.mark.parametrize("name", ["__init__", *METHODS])
def test_each_argument_is_documented(name):
    method = getattr(Corpus, name)
    arguments = [each for each in inspect.signature(method).parameters if each != "self"]
    assert re.findall(r"^    (\w+): ", inspect.getdoc(method), re.M) == arguments


def test_a_keyword_that_a_method_does_not_take_is_refused(built):
    with pytest.raises(TypeError, match="unexpected keyword argument 'docsets'"):
        built.score(docsets="D9901")
