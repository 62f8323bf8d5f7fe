// Times the JavaScript package, in Node or in a browser. javascript.py runs it.

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** The mean time of a call on each board, and the replies. */
async function timeEach(boards, call) {
  const replies = [];
  const [ms] = await timed(async () => {
    for (const { board } of boards) replies.push(await call(board));
  });
  return [ms / boards.length, replies];
}

const mean = (items) => items.reduce((sum, { length }) => sum + length, 0) / items.length;

/** The time from an abort until the next call has been answered. */
async function timeAbort(taquin, request, afterMs) {
  await taquin.solve(request, { signal: AbortSignal.timeout(afterMs) }).catch(() => {});
  return (await timed(() => taquin.scatter({ board: "1 2/0 3" })))[0];
}

/** `known` lists 5x5 boards with their shortest lengths. Without any, seeded boards are used. */
export async function measure(createTaquin, known) {
  const [startMs, taquin] = await timed(createTaquin);
  const lines = [`createTaquin: ${startMs.toFixed(0)} ms`];
  const deal = async (width, count) => (await taquin.scramble({ width, count, seed: "package" })).boards;
  for (const name of ["small", "4x4-small"]) {
    lines.push(`building ${name}: ${(await timed(() => taquin.loadTable(name)))[0].toFixed(0)} ms`);
  }
  const boards = await deal(4, 500);
  const [scatterMs] = await timeEach(boards, (board) => taquin.scatter({ board }));
  const [proofMs, proofs] = await timeEach(boards, (board) => taquin.solve({ board }));
  lines.push(`scatter: ${scatterMs.toFixed(2)} ms`,
    `random 4x4: ${proofMs.toFixed(1)} ms, ${proofs.filter(({ optimal }) => optimal).length} of 500 proven`);

  const [ms, replies] = await timeEach(known.length ? known : await deal(5, 50),
    (board) => taquin.solve({ board, time_limit_ms: 100 }));
  lines.push(`5x5: ${mean(replies).toFixed(2)} moves in ${ms.toFixed(0)} ms`
    + (known.length ? `, ${(mean(replies) / mean(known)).toFixed(4)} of the optimum` : ""));

  for (const [width, mode] of [[6, "optimal"], [6, "best"], [100, "best"], [255, "best"]]) {
    const request = { board: (await deal(width, 1))[0].board, mode, time_limit_ms: 60_000 };
    const delays = [];
    for (const afterMs of [30, 110, 270, 550, 1100]) delays.push(await timeAbort(taquin, request, afterMs));
    lines.push(`abort, ${width}x${width} in mode ${mode}: ${Math.max(...delays).toFixed(0)} ms, the slowest of 5`);
  }
  taquin.close();
  return lines.join("\n");
}
