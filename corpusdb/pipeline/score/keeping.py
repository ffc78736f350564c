"""Stores the systems that a command read from files, so that they are peers like any other."""

from corpusdb.formats.files.limits import check_name
from corpusdb.formats.files.locations import Location
from corpusdb.pipeline.docset.kept_peers import keep
from corpusdb.pipeline.engine.steps import Runner
from corpusdb.pipeline.score.entrants import Systems


def keep_systems(runner: Runner, systems: Systems) -> Systems:
    """Return the systems, each with the name that it is stored under."""
    result = dict(systems)
    for system, own in systems.items():
        new = {d: (each.text, Location.of(each.path).path) for d, each in own.items() if each.path}
        if not new:
            continue
        check_name(system)
        with runner.database.write() as connection:
            name = keep(connection, system, new)
        if name != system:
            runner.warnings.append(
                f"the corpus has another {system}, so this one is kept as {name}"
            )
        result[system] = {docset: each._replace(name=name) for docset, each in own.items()}
    return result
