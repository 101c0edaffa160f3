// Dialects from `.td` files, and the project file.

import { shows, type Scenario } from './suite';

export const DIALECTS_FILES = {
  'project/toy.json': '{ "td": "Geo.td", "upstream": false }\n',
  'project/use.mlir': 'func.func @f() {\n  %x = geo.origin\n  return\n}\n',
  'project/Geo.td': `include "mlir/IR/OpBase.td"
def Geo_Dialect : Dialect { let name = "geo"; }
def Geo_OriginOp : Op<Geo_Dialect, "origin"> {
  let results = (outs F64:$x);
  let assemblyFormat = "attr-dict";
}
`,
};

export function dialectsScenarios(scenario: Scenario): void {
  scenario('the status bar leads to a .td file, which has references and errors', async (code) => {
    await code.openAlone('short.toy');
    await code.quickOpen('use.mlir');
    await code.statusBar.getByRole('button', { name: /geo, from this project/ }).click();
    await code.pick('geo');
    await shows(code.source.tab, /^Geo\.td$/);
    await shows(code.page.locator('[id="status.editor.mode"]'), /Plain Text/);
    await code.source.click('Geo_OriginOp');
    await code.press('Shift+F12');
    await shows(code.source.tab, /^use\.mlir$/);
    await shows(code.statusBar, /Ln 2, Col 8/);
    await code.source.tabs.getByText('Geo.td').click();
    await code.source.click('F64');
    await code.type('No');
    await code.press('Control+S');
    await shows(code.problems, /^\s*1\s+0/);
    await shows(await code.hover(code.source, 'NoF64'), /not defined/);
    await code.press('Delete', 'Delete', 'Control+S');
    await shows(code.problems, /^\s*0\s+0/);

    await code.quickOpen('toy.json');
    await shows(await code.hover(code.source, 'upstream'), /MLIR's other dialects/);
  });
}
