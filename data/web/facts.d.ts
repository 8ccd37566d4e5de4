// What a node sends: axefang/term/page.py, node/reports.py, node/page.py and node/screens/page.py.

type Span = [text: string, role: string, command?: string];
type Run = [text: string, ink: number, paper: number];
type Exit = { way: string; closed: boolean };
type Plot = { x: number; y: number; mark: string; closed: Record<string, boolean> };
type Thing = { id: number; name: string; line: string; role: string; commands: string[] };
type Quest = { name: string; steps: [words: string, met: boolean][] };

type Scene = { name: string; description: string; exits: Exit[]; contents: Span[][] };
type Room = { area: string; exits: Exit[]; map: Plot[] };
type Here = { name: string; standing: string; gold: number; things: Thing[]; commands: string[] };
type Score = { title: string; columns: string[][][]; notes: Span[][] };
type Chart = { title: string; map: Plot[]; places: { mark: string; name: string; route: string }[] };

interface Table {
  title: string;
  headings: string[];
  rows: Span[][][];
  commands?: string[][];
  footer?: Span[];
}

interface Ask {
  prompt: string;
  mode: "command" | "line" | "secret" | "key";
  limit: number;
  hotkeys: Record<string, string>;
  choices: [line: string, label: string, note: string][];
}

interface Status {
  hp: number;
  max_hp: number;
  mana: number;
  max_mana: number;
  moves: number;
  max_moves: number;
  exp_needed: number;
  progress: number | null;
  foe: string;
  foe_health: number;
  room_number: number | null;
}
