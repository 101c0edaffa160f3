// The packaged extension with the real server and compiler. One editor serves all scenarios.

import { EDITING_FILES, editingScenarios } from './editing.scenarios';
import { EXPLORER_FILES, explorerScenarios } from './explorer.scenarios';
import { editorSuite } from './suite';

const scenario = editorSuite({ files: { ...EDITING_FILES, ...EXPLORER_FILES } });
editingScenarios(scenario);
explorerScenarios(scenario);
