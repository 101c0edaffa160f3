// The packaged extension with the real server and compiler. One editor serves all scenarios.

import { bundledScenarios } from './bundled.scenarios';
import { COMPLETION_FILES, completionScenarios } from './completion.scenarios';
import { DIALECTS_FILES, dialectsScenarios } from './dialects.scenarios';
import { EDITING_FILES, editingScenarios } from './editing.scenarios';
import { EXPLAINING_FILES, explainingScenarios } from './explaining.scenarios';
import { EXPLORER_FILES, explorerScenarios } from './explorer.scenarios';
import { PLACE_FILES, placeScenarios } from './place.scenarios';
import { editorSuite } from './suite';
import { TOOLS_FILES, toolsScenarios } from './tools.scenarios';

const scenario = editorSuite({
  files: {
    ...EDITING_FILES,
    ...COMPLETION_FILES,
    ...EXPLORER_FILES,
    ...EXPLAINING_FILES,
    ...TOOLS_FILES,
    ...PLACE_FILES,
    ...DIALECTS_FILES,
  },
});
editingScenarios(scenario);
completionScenarios(scenario);
explorerScenarios(scenario);
explainingScenarios(scenario);
placeScenarios(scenario);
toolsScenarios(scenario);
dialectsScenarios(scenario);
bundledScenarios(scenario);
