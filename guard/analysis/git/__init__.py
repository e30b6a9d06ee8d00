"""The parts of git that flags alone cannot describe: refspecs, revisions and pathspecs."""
