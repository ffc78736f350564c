"""Makes the judge that a spec asks for, or the best of its choices that is installed."""

from dataclasses import replace

from corpusdb.errors import CorpusError, MissingPartError
from corpusdb.judges import judge_class
from corpusdb.judges.judge import Judge
from corpusdb.judges.spec import JudgeSpec


def make_judge(spec: JudgeSpec, warnings: list[str]) -> Judge:
    """Return a spec's judge, and add what the user should know of it to `warnings`."""
    spec = narrow(spec, warnings)
    judge = judge_class(spec.names[0])(spec)
    warnings += judge.warnings
    return judge


def narrow(spec: JudgeSpec, warnings: list[str]) -> JudgeSpec:
    """Return a spec with one name, whose judge is installed, and only what that judge takes."""
    names = [name for name in spec.names if judge_class(name).suits(spec)] or spec.names[-1:]
    missing = None
    for name in names:
        try:
            judge_class(name).require_installed()
            break
        except MissingPartError as error:
            if name == names[-1]:
                raise
            missing = error
    if missing:
        warnings.append(f"using --judge {name}, which agrees less with people: {missing}")
    takes, device = judge_class(name).takes, spec.device
    if spec.fitted and "fitted" not in takes:
        raise CorpusError(f"{spec.fitted}: --judge {name} takes no --model; leave one out")
    if device and device.lower() != "cpu" and "device" not in takes:
        warnings.append(f"--device {device} is not used here, as --judge {name} runs on the CPU")
    return replace(spec, names=(name,), device=device if "device" in takes else None)
