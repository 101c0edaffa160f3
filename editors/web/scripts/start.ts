// The end of ./dev web [PORT].

import { messageOf } from '../../vscode/src/text';
import { SITE } from './folders';
import { serve } from './serve';

// A browser keeps work by address, so the port is the same every time.
const PORT = 8437;

try {
  const { address } = await serve(Number(process.argv[2] ?? PORT));
  console.log(`The playground is at ${address} until Ctrl+C. To publish it, copy ${SITE}`);
} catch (error) {
  console.error(`dev: error: ${messageOf(error)}. Name another port: ./dev web PORT`);
  process.exitCode = 1;
}
