"""What the Train page says about the run as a whole."""

from playground.runs.setup import PAGE_SETTINGS, Setup

TITLE = "Neural network playground"
ALWAYS_NAMED = ("activator", "learning_rate")


def what_is_happening(setup: Setup) -> str:
    verb = "predict a number" if setup.source.task == "regression" else "tell the classes apart"
    return f"Watch a network with {_shape(setup)} learn to {verb} in “{setup.source.title}”."


def settings_in_force(setup: Setup) -> str:
    """The main ones, and any other that is not as the data set starts."""
    said_elsewhere = ("dataset", "hidden_units", "hidden_layers", "iterations")
    names = dict.fromkeys(n for n in (*ALWAYS_NAMED, *setup.chosen) if n not in said_elsewhere)
    parts = [setup.source.title, _shape(setup)]
    for name in names:
        row, value = PAGE_SETTINGS[name], setup.values[name]
        parts.append(f"{row.label} {row.option_labels.get(value) or row.write(value)}")
    return " · ".join(parts)


def _shape(setup: Setup) -> str:
    sizes = setup.settings.hidden_sizes
    if not sizes:
        return "no hidden layer"
    return f"{' + '.join(map(str, sizes))} hidden unit{'s' if sizes != (1,) else ''}"
