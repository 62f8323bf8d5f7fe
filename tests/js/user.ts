// What a user's compiler must accept, and what it must refuse.

import { TaquinError, createTaquin, type SolveReply } from "taquin";

const taquin = await createTaquin();
const board = [[1, 2], [0, 3]] as const;
const { moves } = await taquin.solve({ board, metric: "multi", time_limit_ms: 100 }, { signal: AbortSignal.timeout(9) });
const reply: SolveReply = await taquin.hint({ board: Uint8Array.of(1, 2, 0, 3) });
export const length: number = reply.status === "solved" ? reply.length : 0;
export const dealt = await taquin.scatter({ board: (await taquin.scramble()).boards[0].board });
export const isBadBoard = (error: unknown) => error instanceof TaquinError && error.code === "invalid_board";

// @ts-expect-error An unsolvable board has no moves.
export const text: string = moves;
// @ts-expect-error There is no such metric.
await taquin.solve({ board, metric: "many" });
// @ts-expect-error There is no such field.
await taquin.solve({ board, gaol: "snail" });
// @ts-expect-error The target is required.
await taquin.magicBoard({});
taquin.close();
