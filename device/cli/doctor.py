"""`vigil doctor`: what is wrong with the installation, and how to mend it."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from device.cli import options
from device.doctor import examine

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command("doctor")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@options.data
@options.config
def doctor_command(as_json: bool, data: Path, config: Path | None) -> None:
    """Check the installation and the hardware. The exit status is 1 if there is a fault."""
    findings = []
    for finding in examine(partial(options.settings_from, config), data):
        findings.append(finding)
        if not as_json:
            status = click.style(f"{finding.status:8}", COLOURS[finding.status])
            cure = f"\n{'':18}{finding.cure}" if finding.cure else ""
            click.echo(f"{status}{finding.check:10}{finding.detail}{cure}")
    healthy = all(finding.status != "fault" for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": list(map(asdict, findings))}))
    if not healthy:
        raise SystemExit(1)
