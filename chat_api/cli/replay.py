"""`sijill replay`"""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tqdm import tqdm

from chat_api import bootstrap
from chat_api.businesses.configuration import default_config
from chat_api.replay.recordings import replay_transcripts
from chat_api.replay.results import Run, RunSummary, as_json
from chat_api.replay.sandbox import isolated
from chat_api.replay.setup import Setup
from chat_api.settings import load_settings
from chat_api.transcripts.flags import read_flags
from chat_api.transcripts.reader import read_transcripts
from chat_api.transcripts.values import ReadOptions


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--fresh", is_flag=True, help="Have the agents answer, in place of recorded replies.")
@click.option("--json", "json_output", is_flag=True, required=True, help="Print the run as JSON.")
@read_flags
def replay(file: Path, fresh: bool, json_output: bool, options: ReadOptions) -> None:
    """Play a transcript in a sandbox."""
    run = Run(RunSummary(name=file.name, fresh=fresh))
    with (
        TemporaryDirectory() as folder,
        closing(bootstrap.build(isolated(load_settings(), Path(folder)))) as host,
        tqdm(unit=" messages") as bar,
    ):

        def progress(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        transcripts = read_transcripts(file, options)
        replay_transcripts(host, Setup(default_config()), transcripts, run, progress)
    for piece in as_json(run):
        click.echo(piece.encode(), nl=False)
