// Every headline is true, and is in view on a phone.

import assert from "node:assert/strict";
import { blank, gameAt, linkTo, PAGE } from "./browser.mjs";
import { PHONE, visiting } from "./visit.mjs";

visiting(
  "Fire Net: who is stuck is told the most, and a picture keeps a secret",
  { at: linkTo({ puzzle: "firenet", board: "R./.X" }) },
  async (visit) => {
    await visit.says(/^You placed 1, and the most is 2 rooks/);
    assert.doesNotMatch(await visit.page.locator("main").innerText(), /proven most|only best/);
    await visit.click("Take off");
    await visit.says(/2 rooks, proven most/);
    assert.match(await visit.saved("Save SVG"), /2 rooks/);
    await visit.field("Show a best placement").uncheck();
    assert.doesNotMatch(await visit.saved("Save SVG"), /2 rooks/);
  },
);

visiting(
  "Play proves a par before it shows one, and counts a hint's presses",
  { at: gameAt({ board: "110/101/011", goal: "off", par: 9 }) },
  async (visit) => {
    await visit.says(/^Your move. Reach the goal in 2 presses/);
    await visit.shows("came with a par of 9, but the fewest presses are 2");
    await visit.click("Hint");
    await visit.says(/row 1, column 1. That leaves 1 press to go/);
    await visit.cell(1, 1).click();
    await visit.click("Hint");
    await visit.says(/That reaches the goal/);
    await visit.cell(3, 3).click();
    await visit.says(/right on par, with 2 hints/);
    await visit.page.getByRole("button", { name: "Play another" }).press("Enter");
    await visit.says(/^Your move/);
    assert.equal(await visit.page.evaluate("document.activeElement.role"), "grid");
    await visit.page.goto(gameAt({ board: "10", goal: "off", par: 1 }));
    await visit.says(/^Unsolvable/);
  },
);

visiting(
  "Follow names a hexagon's tile as it is seen, and Undo takes back a slip",
  {
    at: linkTo({ board: ["__110", "_1100", "00000", "0011_", "011__"], rule: "hex", goal: "off" }),
  },
  async (visit) => {
    await visit.click("Follow press by press");
    await visit.says(/^Press 1 of 2: row 1, tile 1/);
    await visit.cell(1, 1).click();
    await visit.cell(3, 3).click();
    await visit.says(/^Press 2 of 2.*nothing was pressed/);
    await visit.click("Undo");
    await visit.says(/^Press 2 of 2: row 5, tile 3.$/);
  },
);

visiting(
  "a walk that is resumed follows the solution on show",
  { at: linkTo({ board: "111", goal: "off" }) },
  async (visit) => {
    await visit.says(/^1 press/);
    // As if a search had first found a longer answer to a board with two.
    const puzzle = {
      ...(await visit.linked()),
      board: ["1111"],
      buttons: [
        [1, 2],
        [3, 4],
        [1, 2, 3, 4],
      ],
      rule: undefined,
    };
    await visit.page.goto(linkTo(puzzle));
    const shown = await visit.linked();
    const result = { ...shown, status: "unproven", presses: 2, solution: ["110"] };
    const walk = { puzzle: shown, result, done: [1] };
    await visit.page.evaluate((now) => {
      const key = Object.keys(sessionStorage).find((name) => name.endsWith("walk")) ?? "";
      sessionStorage.setItem(key, JSON.stringify({ now, past: [], future: [] }));
    }, walk);
    await visit.page.reload();
    await visit.shows("You made 1 press of an earlier answer, which takes 2");
    await visit.click("Follow press by press");
    await visit.says(/^Press 1 of 1: button 3/);
  },
);

visiting(
  "an error in a long input takes you to its line",
  { at: `${PAGE}?contest` },
  async (visit) => {
    await visit.field("Judge").selectOption("poj-3279");
    const rows = Array.from({ length: 15 }, (_, row) => (row === 13 ? "0 7" : "0 1"));
    await visit.field("Input").fill(`15 2\n${"\n".repeat(200)}${rows.join("\n")}\n`);
    await visit.says(/^Line 215, column 3/);
    await visit.click("Go to line 215");
    const [selected, top] = await visit.page.evaluate(() => {
      const box = /** @type {HTMLTextAreaElement} */ (document.activeElement);
      return [box.value.slice(box.selectionStart, box.selectionEnd), box.scrollTop];
    });
    assert.equal(selected, "7");
    assert.ok(Number(top) > 3000);
  },
);

visiting("what is pasted just after the dialog closes is kept", {}, async (visit) => {
  await visit.paste("XO\nOX");
  await visit.page.getByRole("button", { name: "Close", exact: true }).evaluate(async (button) => {
    /** @type {HTMLElement} */ (button).click();
    await Promise.resolve();
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "012\n210");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await visit.page.getByRole("alert").filter({ hasText: "012" }).waitFor();
});

visiting("each control that a message names is there", {}, async (visit) => {
  for (const text of ["01\n011\n01", "XO\nOX", "010101010", "012\n210"]) {
    await visit.paste(text);
    await visit.page
      .getByRole("alert")
      .filter({ hasText: text.slice(0, 2) })
      .waitFor();
    const names = [...(await visit.page.getByRole("alert").innerText()).matchAll(/“([^”:]+)/g)];
    assert.ok(names.length > 0, text);
    for (const [, name = ""] of names)
      assert.ok(
        await visit.page.getByRole("dialog").getByLabel(name, { exact: true }).isVisible(),
        name,
      );
    await visit.click("Close");
  }
});

visiting(
  "on a phone, each headline is in view, and large text fits",
  { ...PHONE, viewport: { width: 360, height: 600 } },
  async (visit) => {
    for (const size of ["100%", "200%"]) {
      await visit.page.evaluate(`document.documentElement.style.fontSize = "${size}"`);
      for (const view of ["Play", "Fire Net", "Contest", "Packs", "Lights"]) {
        await visit.click(view);
        if (view === "Packs" && size === "100%") await visit.click("Try an example");
        await visit.says(/[^…]$/);
        await visit.page.waitForFunction(() => {
          const { top = -1, bottom = 0 } =
            document.querySelector("[role=status]")?.getBoundingClientRect() ?? {};
          return top >= 0 && bottom <= innerHeight;
        });
        await visit.fits();
      }
    }
  },
);

visiting("the numbers of a large board's rulers stand apart", PHONE, async (visit) => {
  for (const side of [17, 60, 100, 200]) {
    await visit.page.goto(
      linkTo({ puzzle: "firenet", board: blank(side).map((row) => row.replaceAll("0", ".")) }),
    );
    await visit.says(new RegExp(`${side} rooks`));
    const boxes = await visit.page.$$eval(".ruler-top span", (all) =>
      all.map((one) => one.getBoundingClientRect().toJSON()),
    );
    assert.ok(boxes.length > 1);
    for (let at = 1; at < boxes.length; at++)
      assert.ok(boxes[at].left - boxes[at - 1].right >= 3, `${side}`);
  }
});

visiting(
  "a wrong case is drawn in the page's theme",
  { at: `${PAGE}?contest`, colorScheme: "dark" },
  async (visit) => {
    await visit.field("Your output").fill("77");
    const opacity = await visit.page
      .getByRole("img", { name: "Case 1, with its right solution" })
      .evaluate((picture) => {
        const canvas = /** @type {HTMLCanvasElement} */ (picture);
        return canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[3];
      });
    assert.equal(opacity, 0, "the card shows through");
  },
);
