"""Time and peak memory of `sijill replay` as a file grows.

    python benchmarks/replay_scale.py 10000 100000

The file is a CSV of generated ten-message conversations in English and Arabic. They overlap in
time, and each customer has three.
"""

import csv
import json
import os
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

_EXCHANGES = {
    "en": [
        ("I prefer to pay in installments.", "Noted. Anything else?"),
        ("Where is order {n}?", "Order {n} ships tomorrow."),
        ("We have {n} employees.", "Thank you for telling us."),
        ("Invoice {n} looks too high.", "I will check invoice {n} and write to you by Monday."),
        ("The printer shows error {n}.", "Please restart it and try again."),
        ("I'm interested in the premium plan.", "It includes stock alerts and reports."),
        ("Can I export the last {n} sales?", "Yes, from the reports page."),
    ],
    "ar": [
        ("بفضل أدفع بالتقسيط.", "تمام. أي شيء آخر؟"),
        ("وين الطلب رقم {n}؟", "الطلب {n} يُشحن غداً."),
        ("عندنا {n} موظف.", "شكراً لإخبارنا."),
        ("الفاتورة {n} مبلغها عالي.", "سأراجع الفاتورة {n} وأرد عليك يوم الاثنين."),
        ("الطابعة بتعطي خطأ {n}.", "أعد تشغيلها وجرّب من جديد."),
        ("أنا مهتم بالخطة المميزة.", "فيها تنبيهات المخزون والتقارير."),
        ("بقدر أصدّر آخر {n} عملية بيع؟", "نعم، من صفحة التقارير."),
    ],
}


def write_transcript(path: Path, messages: int) -> None:
    dice, start = Random(1), datetime(2025, 3, 1, tzinfo=UTC)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["conversation_id", "customer_id", "role", "content", "timestamp"])
        for number in range(messages // 10):
            customer = number // 30 * 10 + number % 10
            at = start + timedelta(minutes=2 * number)
            for exchange in dice.sample(_EXCHANGES["ar" if customer % 2 else "en"], 5):
                figure = dice.randint(2, 900)
                for role, text in zip(("customer", "agent"), exchange, strict=True):
                    at += timedelta(seconds=40)
                    rows.writerow([number, f"c{customer}", role, text.format(n=figure), at])


def measure(folder: Path, messages: int) -> str:
    transcript, result = folder / "chat.csv", folder / "run.json"
    write_transcript(transcript, messages)
    command = [sys.executable, "-m", "chat_api.cli", "replay", str(transcript), "--json"]
    started = time.monotonic()
    with result.open("wb") as output:
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.monotonic() - started
    if status:
        raise click.ClickException("The replay failed.")
    # macOS counts bytes, and Linux kibibytes.
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    # In another process: a child's peak memory starts at its parent's.
    count = "import json, sys; print(len(json.load(sys.stdin)['memories']))"
    with result.open("rb") as output:
        facts = json.loads(subprocess.check_output([sys.executable, "-c", count], stdin=output))
    cpu = usage.ru_utime + usage.ru_stime
    return f"| {messages:,} | {seconds:.0f} | {cpu:.0f} | {megabytes:.0f} | {facts:,} |"


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, required=True, type=click.IntRange(10))
def main(sizes: tuple[int, ...]) -> None:
    click.echo("| Messages | Seconds | CPU seconds | Peak MiB | Facts |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for size in sizes:
            click.echo(measure(Path(folder), size))


if __name__ == "__main__":
    main()
