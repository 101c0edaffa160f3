// Puts the page together.

import { Desk } from './desk';
import { find, onClick } from './dom';
import { addActions } from './editor/actions';
import { addAnnotations } from './editor/annotations';
import { addHoverAtCursor } from './editor/hover';
import { addProblems } from './editor/problems';
import { Source } from './editor/source';
import { addExperiments } from './explorer/experiments';
import { GraphFrame } from './explorer/graph';
import { addHeader } from './explorer/header';
import { Links } from './explorer/links';
import { StageList } from './explorer/list';
import { Model } from './explorer/model';
import { Pane } from './explorer/pane';
import { PipelineBox } from './explorer/pipeline';
import { addFiles } from './files';
import { setUpKeys } from './keys';
import { setUpLayout } from './layout';
import { addMenu } from './menu';
import { addRunner } from './runner';
import { Server } from './server';
import { addSharing } from './share';

const server = new Server();
const source = new Source(server);
addProblems(source, server);
addActions(source);
addHoverAtCursor(source);
addAnnotations(source, server);
source.edited.on(() => server.revive());
source.opened.on(() => server.revive());

const model = new Model(server, source);
const links = new Links(model, source, new Pane(model));
new StageList(model, links);
new GraphFrame(model, links, server);
new PipelineBox(model);
addHeader(model, source);
addRunner(server, source, model);

const desk = new Desk(source, model);
addExperiments(model, (work) => desk.open(work));
addMenu(desk);
addFiles(desk);
addSharing(desk);

for (const id of ['help', 'the-rest']) {
  onClick(id, () => find('help-dialog', HTMLDialogElement).showModal());
}
for (const dialog of document.querySelectorAll('dialog')) {
  dialog.querySelector('.close')?.addEventListener('click', () => dialog.close());
}
setUpLayout(desk.isEmbedded);
setUpKeys();
void desk.start();
