"""What to paste into each BBS, so that it starts the door."""

import json
import re
from dataclasses import dataclass
from pathlib import PurePath, PureWindowsPath
from string import Template


@dataclass(frozen=True)
class Host:
    """In the texts, $door is the launch script, quoted for a command line."""

    name: str
    spellings: str  # a pattern, for the name in lower case with only its letters and digits
    text: str
    on_windows: str = ""  # where that differs


_SYNCHRONET = """\
In SCFG, add an online program:

  Name                       Axe & Fang
  Start-up Directory         $folder
  Command Line               $door %# --drop %f
  Multiple Concurrent Users  Yes
  Native Executable          Yes
  I/O Method                 Socket
  Translate Character Set    Yes
  Use Shell or New Context   No
  Modify User Data           No
  BBS Drop File Type         Mystic DOOR32.SYS, without real names
  Place Drop File In         Node Directory

I/O Method Standard works too, with WWIV Color Codes and Echo Keyboard Input both No."""

_MYSTIC = """\
In the menu editor, add a command:

  Command  D3
  Data     $door %3 --drop %Pdoor32.sys"""

_ENIGMA = """\
In your doors menu file, add a key to the submit list of doorsMainMenu:

  {
      value: { command: "AXE" }
      action: @menu:doorAxeFang
  }

Then add this beside the other doors:

  doorAxeFang: {
      desc: Axe and Fang
      module: abracadabra
      config: {
          name: AxeFang
          dropFileType: DOOR32
          cmd: $door_string
          args: [ "{node}", "--drop", "{dropFilePath}", "--stdio" ]
          io: stdio
          encoding: cp437
          nodeMax: 0
      }
  }

For a socket, which is the better choice on Windows, change two lines:

          args: [ "{node}", "--drop", "{dropFilePath}", "--connect", "{srvPort}" ]
          io: socket"""

_VISION = """\
Add this to the list in configs/doors.json:

  {
    "name": "AXE",
    "command": $door_string,
    "args": ["{NODE}", "--drop", $drop_string, "--stdio"],
    "working_directory": $folder_string,
    "dropfile_type": "DOOR.SYS",
    "io_mode": "STDIO",
    "requires_raw_terminal": true
  }

Then give a key in DOORSM.CFG the command DOOR:AXE.

All nodes share that drop file, so of two callers who enter together one is asked for a
password. The door is not told of a hang-up, and holds the node until idle_minutes pass."""

_WWIV = """\
In the chain editor, set ANSI to Optional, Local only to No and Multi user to Yes.
Then choose one Exec Mode, and give it its Filename:

  DOOR32 (Socket)     $door %N --drop %C --socket %H
  STDIO               $door %N --drop %C --stdio
  Listen Socket Port  $door %N --drop %C --connect %Z

The first is best. STDIO lets stray bytes through, and Listen is slow."""

_TALISMAN = """\
Add this to a menu:

  [[menuitem]]
  command = "RUNDOOR"
  data = $wrapper_string
  hotkey = "A"

Save this as $wrapper, with Talisman's temp path for TEMP_PATH.
"""

_GAMESRV = """\
Save this as doors/axefang.ini:

  [DOOR]
  Name=Axe & Fang
  Command=$door_path
  Parameters=*NODE --drop *DOOR32
  WindowStyle=Hidden
"""

_MAGICKA = """\
Add this to doors.ini:

  [axefang]
  command = $wrapper
  stdio = true
  codepage = CP437

Save this as $wrapper, with Magicka's folder for BBS_PATH.
Make it executable.

  #!/bin/sh
  exec $door "$$1" --drop "BBS_PATH/node$$1/door32.sys" --stdio

With stdio = false, put --socket "$$2" in place of --stdio. SSH callers are then refused."""

_X84 = """\
Add this to [sesame], with a folder that x/84 can write for DROP_PATH:

  axe = $door {node} --drop DROP_PATH/DOOR32.SYS --stdio
  axe_key = A
  axe_text = Axe and Fang
  axe_droptype = DOOR32
  axe_droppath = DROP_PATH
  axe_cp437 = yes
  axe_nodes = 1

All nodes would share that drop file, so this allows one caller at a time."""

_MODEM = """\
Have the BBS answer the call, write a drop file and run one of these,
with its own codes for NODE and DROP_FILE, and your port:

  Modem, or full null-modem cable  $door NODE --drop DROP_FILE --serial $port
  Three-wire cable                 $door NODE --drop DROP_FILE --serial $port \
--no-carrier --no-rtscts

The modem must report true carrier (AT&C1). To lock the speed, set value 7 in node.cfg.
If the BBS relays the call itself, use --stdio in place of --serial."""

HOSTS = (
    Host("Synchronet", "synchronet|sbbs", _SYNCHRONET),
    Host("Mystic", "mystic", _MYSTIC + " --stdio", on_windows=_MYSTIC),
    Host("ENiGMA 1/2", "enigma(12|half)?", _ENIGMA),
    Host("ViSiON/3", "vision3?", _VISION),
    Host("WWIV", "wwiv5?", _WWIV),
    Host(
        "Talisman",
        "talisman",
        _TALISMAN + "Make it executable.\n\n  #!/bin/sh\n"
        '  exec $door "$$1" --drop "TEMP_PATH/$$1/door32.sys" --stdio',
        on_windows=_TALISMAN + '\n  @$door %1 --drop "TEMP_PATH/%1/door32.sys" --socket %2',
    ),
    Host("GameSrv", "gamesrv", _GAMESRV + "  Platform=Linux", _GAMESRV + "  Native=True"),
    Host("Magicka", "magicka", _MAGICKA),
    Host("x/84", "x84", _X84),
    Host("modem", "(null)?modem|serial", _MODEM),
)


def host_named(name: str) -> Host | None:
    bare = re.sub(r"[^a-z0-9]", "", name.lower())
    return next((each for each in HOSTS if re.fullmatch(f"({each.spellings})(bbs)?", bare)), None)


def settings_for(host: Host, script: PurePath) -> str:
    """The kind of path says which system the settings are for."""
    windows = isinstance(script, PureWindowsPath)
    wrapper = script.with_stem("wrapper")
    text = Template((windows and host.on_windows) or host.text).substitute(
        door=quoted(script),
        door_path=script,
        door_string=_as_string(script),
        drop_string=_as_string(script.with_name("DOOR.SYS")),
        folder_string=_as_string(script.parent),
        folder=script.parent,
        wrapper=wrapper,
        wrapper_string=_as_string(wrapper),
        port="COM1" if windows else "/dev/ttyS0",
    )
    if code := re.search(r"[%*{]", str(script)):
        text += f"\n\nA BBS may take the {code[0]} in this path for a code. Rename that folder."
    return text


def _as_string(path: PurePath) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def quoted(path: PurePath) -> str:
    """In double quotes, because only those make Synchronet keep a space."""
    if isinstance(path, PureWindowsPath):
        return str(path) if re.fullmatch(r"[\w.:\\-]+", str(path)) else f'"{path}"'
    if re.fullmatch(r"[\w./-]+", str(path)):
        return str(path)
    return '"' + re.sub(r'([\\"$`])', r"\\\1", str(path)) + '"'
