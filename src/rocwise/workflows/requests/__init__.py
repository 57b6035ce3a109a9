"""Each command's options. These modules import no numeric library, so that help is quick."""
