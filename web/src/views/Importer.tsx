// The dialog that reads pasted text or a file as a puzzle.

import type { Fault, Text } from "firelight";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Thumbnail } from "../board/Picture.tsx";
import { faultOf } from "../fault.ts";
import { bytesOf, textOf } from "../files.ts";
import { checkLength, checkPuzzle, MOST_PUZZLE_BYTES } from "../limits.ts";
import { NO_SETTINGS } from "../state/documents.ts";
import { addressIn } from "../state/link.ts";
import { open, play } from "../state/open.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { FaultAlert } from "../ui/Faults.tsx";
import { type Choice, Select } from "../ui/fields.tsx";
import { Incoming } from "../ui/Incoming.tsx";
import { TextBox } from "../ui/TextBox.tsx";
import { counted, listed, titleOf } from "../words.ts";
import type { AnyPuzzle } from "../work/jobs.ts";
import { pause, type Task, useTask } from "../work/useTask.ts";
import { type Form, type Found, type Inherited, inheriting, readPuzzles } from "./reading.ts";
import { rulesInWords } from "./rules.ts";
import { Keys, Options, RARE_RULES, useKeys } from "./Settings.tsx";
import { plainScene } from "./scenes.ts";

const MOST_CHOICES = 500;

const FORMS: readonly Choice<Form>[] = [
  ["board", "Rows"],
  ["hex", "Rows of hexagons"],
  ["edges", "A graph's edges"],
];

const EXAMPLES = { lights: "01010\n11011\n01010", firenet: ".X..\n....\nXX..\n...." };

interface ImporterProps {
  /** The puzzle on show. A bare board is read as one of its kind, under its rules. */
  readonly puzzle: AnyPuzzle;
  /** The name of its game, which a bare board keeps too. */
  readonly game?: string | null;
  /** Whether lights are opened to be played. */
  readonly isGame?: boolean;
  /** What the box holds when the button opens it. */
  readonly draft?: string;
}

/** What was handed over: text, or the reason why a file could not be taken. */
type Source = { readonly text: Text; readonly fault?: Fault };

interface DialogProps extends ImporterProps {
  readonly source: Source;
  readonly onSource: (source: Source | null) => void;
}

function sourceOf(files: readonly File[]): Promise<Source> {
  return bytesOf(files, MOST_PUZZLE_BYTES).then(
    (text) => ({ text }),
    (thrown) => ({ text: "", fault: faultOf(thrown) }),
  );
}

function Preview({ puzzle, lost }: Inherited) {
  return (
    <>
      <div class="row preview">
        <Thumbnail scene={plainScene(puzzle)} side={96} label="The board as it was read" />
        <p>{rulesInWords(puzzle)}</p>
      </div>
      {lost.length > 0 && (
        <p class="callout open">
          This board does not fit the {listed(lost)} on show, which it will not take.
        </p>
      )}
    </>
  );
}

function Boards({
  puzzles,
  value,
  onChange,
}: Pick<Found, "puzzles"> & { value: number; onChange: (at: number) => void }) {
  const choices = puzzles
    .slice(0, MOST_CHOICES)
    .map(({ id }, at): Choice => [String(at), id === undefined ? `Board ${at + 1}` : titleOf(id)]);
  const cut = puzzles.length > MOST_CHOICES ? `, the first ${MOST_CHOICES} listed` : "";
  return (
    <Select
      label={counted(puzzles.length, "board") + cut}
      value={String(value)}
      choices={choices}
      onChange={(at) => onChange(Number(at))}
    />
  );
}

function Dialog({ puzzle: shown, game, isGame, source, onSource }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [form, setForm] = useState<Form>("board");
  const [settings, setSettings] = useState(NO_SETTINGS);
  const [wanted, setWanted] = useState(0);
  const { encoding } = settings.options;
  const text = useMemo(() => textOf(source.text, encoding), [source, encoding]);
  const task = useMemo<Task<Found> | null>(() => {
    if (text.trim() === "") return null;
    return async (signal) => {
      await pause(150, signal);
      checkLength(text.length, "the text", MOST_PUZZLE_BYTES);
      const found = await readPuzzles(source.text, form, settings, shown, signal);
      found.puzzles.forEach(checkPuzzle);
      return found;
    };
  }, [source, text, form, settings, shown]);
  const { value: found, fault: refusal = source.fault } = useTask(task);
  // The reader's places in a link are those of its record, which is not what the box shows.
  const fault = refusal && addressIn(text) ? { ...refusal, line: undefined } : refusal;
  const seen = useKeys(
    useMemo(() => [source.text], [source]),
    settings,
  );
  const choice = found?.puzzles[wanted] ? wanted : 0;
  const chosen = useMemo<Inherited | undefined>(() => {
    const puzzle = found?.puzzles[choice];
    const inherits = found?.isBare && puzzle?.puzzle === "lights" && shown.puzzle === "lights";
    return inherits ? inheriting(puzzle, shown, settings) : puzzle && { puzzle, lost: [] };
  }, [found, choice, shown, settings]);

  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("textarea")?.focus();
  }, []);

  // The dialog's own event comes later, and would also throw away what was pasted meanwhile.
  function close(): void {
    dialog.current?.close();
    onSource(null);
  }

  function accept(puzzle: AnyPuzzle): void {
    close();
    const how = found?.isBare ? { game } : {};
    if (puzzle.puzzle === "lights" && (isGame || found?.isGame)) play(puzzle, how);
    else open(puzzle, how);
  }

  const said = { settings, onChange: setSettings, faults: [fault] };
  return (
    <dialog
      ref={dialog}
      class="card"
      aria-label="Paste or open a puzzle"
      onCancel={close}
      onClose={(event) => event.currentTarget.isConnected && onSource(null)}
    >
      <div class="stack">
        <div class="row spread">
          <h2>Paste or open a puzzle</h2>
          <Button kind="quiet" icon="close" label="Close" onClick={close} />
        </div>
        <TextBox
          label="Rows, nested lists, a JSON record, a link or the like"
          value={text}
          example={EXAMPLES[shown.puzzle]}
          fault={fault}
          onChange={(typed) => onSource({ text: typed })}
        />
        {fault && <FaultAlert fault={fault} text={text} />}
        {found?.puzzles[1] && (
          <Boards puzzles={found.puzzles} value={choice} onChange={setWanted} />
        )}
        {chosen && <Preview {...chosen} />}
        {shown.puzzle === "lights" && (
          <Select label="Written as" choices={FORMS} value={form} onChange={setForm} />
        )}
        <Options
          names={shown.puzzle === "lights" ? ["symbols", "size", "states"] : ["symbols", "size"]}
          {...said}
        />
        {shown.puzzle === "lights" && (
          <Options title="Other rules" names={["game", "goal", ...RARE_RULES]} {...said} />
        )}
        <Options
          title="How it is written"
          names={
            shown.puzzle === "lights"
              ? ["encoding", "header", "count_from", "vertices", "ignore"]
              : ["encoding", "header", "ignore"]
          }
          {...said}
        />
        <Keys seen={seen} {...said} />
        <div class="row spread wraps actions">
          <FileButton onFiles={(files) => sourceOf(files).then(onSource)}>Choose a file</FileButton>
          <Button kind="primary" disabled={!chosen} onClick={() => chosen && accept(chosen.puzzle)}>
            Open
          </Button>
        </div>
      </div>
    </dialog>
  );
}

export function Importer(props: ImporterProps) {
  const [source, setSource] = useState<Source | null>(null);
  return (
    <>
      <Incoming
        onText={(text) => setSource({ text })}
        aimOf={() => ({
          promise: "Drop the file to see its puzzle, and then open it.",
          onFiles: (files) => sourceOf(files).then(setSource),
        })}
      />
      <Button icon="paste" onClick={() => setSource({ text: props.draft ?? "" })}>
        {props.draft ? "Correct it" : "Paste or open a puzzle"}
      </Button>
      {source && <Dialog {...props} source={source} onSource={setSource} />}
    </>
  );
}
