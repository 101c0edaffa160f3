// The questions that the explorer asks: which stage, tool, pipeline or log.

import * as vscode from 'vscode';
import type { PassCatalog, Tool } from '../protocol';
import { firstLine, messageOf, withoutIcons } from '../text';
import { EMPTY_CATALOG, plainSummary, summaryOf } from './catalog';
import { describe, type Stage } from './stages';
import { choicesFor, toolOf, type Choice } from './typed-pipeline';

export async function pickStage(
  stages: Stage[],
  catalog: PassCatalog,
): Promise<string | undefined> {
  const items = stages.map((stage) => ({
    label: stage.id,
    description: describe(stage),
    detail: withoutIcons(stage.error ?? stage.warnings?.[0] ?? summaryOf(catalog, stage.name)),
  }));
  return (await vscode.window.showQuickPick(items, { title: 'Go to Stage' }))?.label;
}

export async function pickLog(kind: 'file' | 'folder'): Promise<vscode.Uri | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: kind === 'file' ? 'Open a Log as Stages' : 'Open a Folder of Dumps as Stages',
    canSelectFiles: kind === 'file',
    canSelectFolders: kind === 'folder',
  });
  return chosen?.[0];
}

/** Resolves to a name or a path: one of the list, or what was typed. */
export function pickTool(tools: Tool[]): Promise<string | undefined> {
  const found = tools.map(({ name, path }, index) => ({
    label: withoutIcons(name),
    description: withoutIcons(path),
    // By its name it is sought afresh, and the server asks before it starts a workspace's program.
    tool: tools.findIndex((other) => other.name === name) === index ? name : path,
  }));
  const picker = vscode.window.createQuickPick<(typeof found)[number]>();
  picker.title = 'Tool';
  picker.placeholder = 'Pick an mlir-opt, or type its name or path';
  picker.items = found;
  picker.onDidChangeValue((value) => {
    const tool = value.trim();
    const isNew = tool !== '' && !tools.some(({ name }) => name.includes(tool));
    const typed = { label: withoutIcons(tool), description: 'as typed', tool };
    picker.items = isNew ? [typed] : found;
  });
  picker.show();
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.tool);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
  });
}

type PipelineItem = vscode.QuickPickItem & Choice;

function itemFor(choice: Choice): PipelineItem {
  const { pipeline, completion } = choice;
  const final = pipeline ? `$(play) ${withoutIcons(pipeline)}` : '$(discard) The standard pipeline';
  return {
    ...choice,
    label: completion?.name ?? final,
    description: completion && withoutIcons(plainSummary(completion)),
    // VS Code's own filter would compare each name with the whole line.
    alwaysShow: true,
  };
}

type CatalogSource = (pipeline: string) => Promise<PassCatalog>;

/** Resolves to passes or flags, to '' for the standard pipeline, or to nothing. */
export function askForPipeline(
  initial: string,
  fetchCatalog: CatalogSource,
): Promise<string | undefined> {
  const text = initial && initial + (initial.startsWith('-') ? ' ' : ',');
  return askForPasses('Pipeline', text, fetchCatalog);
}

/** Resolves to what is to take the place of a pass. The cursor starts after its last option. */
export function askForOptions(
  spelling: string,
  fetchCatalog: CatalogSource,
): Promise<string | undefined> {
  const text = spelling.endsWith('}') ? spelling.slice(0, -1) : `${spelling}{`;
  return askForPasses('Options of the Pass', text, fetchCatalog);
}

function askForPasses(
  title: string,
  initial: string,
  fetchCatalog: CatalogSource,
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<PipelineItem>();
  const catalogs = new Map<string, PassCatalog>();
  const keyOf = (pipeline: string) => JSON.stringify(toolOf(pipeline) ?? 'ours');
  const load = async (pipeline: string) => {
    catalogs.set(keyOf(pipeline), EMPTY_CATALOG);
    // The server's question about the tool takes the focus.
    picker.busy = picker.ignoreFocusOut = true;
    try {
      catalogs.set(keyOf(pipeline), await fetchCatalog(pipeline));
    } catch (error) {
      picker.title = `${title} (${firstLine(messageOf(error))})`;
    }
    picker.busy = picker.ignoreFocusOut = false;
    update();
  };
  const update = () => {
    const { value } = picker;
    // Listing a tool's passes starts it, so a half-typed name must not count.
    const isNamed = !toolOf(value) || /^\s*\S+ $/.test(value);
    if (isNamed && !catalogs.has(keyOf(value))) void load(value);
    picker.items = choicesFor(value, catalogs.get(keyOf(value)) ?? EMPTY_CATALOG).map(itemFor);
  };
  picker.title = title;
  picker.placeholder = 'Type or pick passes, with commas between them, or paste flags';
  picker.onDidChangeValue(update);
  picker.show();
  // A text that is there when the box opens is selected, and the first key would erase it.
  picker.value = initial;
  void load(initial);
  update();
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (item && item.completion === undefined) {
        resolve(item.pipeline);
        picker.hide();
      } else if (item) {
        picker.value = item.pipeline;
        update();
      }
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
  });
}
