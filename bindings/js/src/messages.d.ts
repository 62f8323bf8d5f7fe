// What passes between client.js and engine.js. The client sends a job only when the worker is ready
// and has answered the job before. The worker answers every job, also an aborted one.

export type Job = { kind: "call"; route: string; json: string } | { kind: "table"; name?: string };

/** An abort is for the job that is running, if one is. */
export type Order = Job | { kind: "abort" };

/** After a failure, the worker is of no more use. */
export type Report =
  | { kind: "ready"; routes: string[] }
  | { kind: "answered"; json: string }
  | { kind: "failed"; cause: string };
