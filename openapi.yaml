openapi: 3.1.0
info:
  title: taquin
  version: 2.0.0
  summary: Scores and solves sliding-tile puzzles and the 2x4 magic board.
  description: >-
    Every puzzle route takes a POST. If the body starts with `{` and a key, or is `{}`, it is a JSON
    request. Any other body is the board as text, and the other fields then go in the query string.
    For example, `{{1,2},{3,0}}` is a board. The body is UTF-8, unless its Content-Type names
    another encoding, as in `text/plain; charset=Shift_JIS`. The server does not check the media
    type. It refuses a compressed body.

    Every puzzle route except /batch also takes a GET, with all fields in the query string. A GET
    without a query string gets 405. If the reply to a GET can never change its meaning, it has
    `Cache-Control: max-age=86400`. That is true of a score, a proof, a picture, and a complete
    scramble with a seed. Other replies have `no-store`.

    In a board as text, spaces, tabs, `,`, `;` or `|` separate the cells. Cells of one character
    need no separator. A line break or `/` ends a row. A board that is written as one row is taken
    to be square. The blank is `0`, `_`, `.`, `*`, `-`, `-1`, `x`, `null` or an empty cell. The
    field `blank` can name any other label.

    A move says where the blank goes: N is up, E is right, S is down and W is left. So after `E`,
    the tile that was on the blank's right has slid to the left. With `mover: "tile"`, a move says
    where the tile goes.

    Field names must be exact. The values of an enumeration may be in upper or lower case. A field
    that is `null` counts as absent, and `x-default` gives the value of an absent field. The server
    refuses an unknown or repeated field, a wrong type, a value out of range, and a query string
    together with a JSON request.

    Every answer about a puzzle has the status 200, even "unsolvable". An error is a problem object
    by RFC 9457. A position is `[row, column]`, counted from 0. The maxima in this description are
    the default limits; `/info` gives those of the running server. A reply that may not be cached
    has an `X-Request-Id`. If the request has such a header of up to 128 visible ASCII characters,
    the reply repeats it.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: .
    description: The server that gave you this description.
security: []
paths:
  /scatter:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/heuristics"
      - $ref: "#/components/parameters/scramble"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
    post:
      operationId: scatter
      summary: Score a board
      description: >-
        The scatter is the sum of the Manhattan distances of all tiles from their goal cells. The
        blank does not count. An unsolvable board has a scatter too. An open goal, which repeats a
        label or holds `?`, lets several tiles fit one cell. The scatter is then the smallest sum
        over all ways to assign them, and at most 16,384 tiles may share labels.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScatterRequest"
            example: {"board": ["ABCD", "EFGH", "IJKL", "M.NO"]}
          text/plain:
            schema:
              $ref: "#/components/schemas/TextBody"
      responses:
        "200":
          $ref: "#/components/responses/ScatterReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: scatterByQuery
      summary: Score a board, from the query string
      parameters:
        - $ref: "#/components/parameters/board"
      responses:
        "200":
          $ref: "#/components/responses/ScatterReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /solve:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/max_moves"
      - $ref: "#/components/parameters/route"
      - $ref: "#/components/parameters/metric"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
      - $ref: "#/components/parameters/run_length"
      - $ref: "#/components/parameters/mode"
      - $ref: "#/components/parameters/time_limit_ms"
      - $ref: "#/components/parameters/max_nodes"
      - $ref: "#/components/parameters/moves"
      - $ref: "#/components/parameters/max_solutions"
      - $ref: "#/components/parameters/scramble"
    post:
      operationId: solve
      summary: Solve a board
      description: >-
        The modes `best` and `staged` always solve a solvable board, unless you give `max_moves`.
        The server replays every solution before it sends it. `optimal` is true only if it has
        proven that no shorter solution exists.
      requestBody:
        $ref: "#/components/requestBodies/Solve"
      responses:
        "200":
          $ref: "#/components/responses/SolveReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: solveByQuery
      summary: Solve a board, from the query string
      parameters:
        - $ref: "#/components/parameters/board"
      responses:
        "200":
          $ref: "#/components/responses/SolveReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /hint:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/max_moves"
      - $ref: "#/components/parameters/route"
      - $ref: "#/components/parameters/metric"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
      - $ref: "#/components/parameters/run_length"
      - $ref: "#/components/parameters/mode"
      - $ref: "#/components/parameters/time_limit_ms"
      - $ref: "#/components/parameters/max_nodes"
      - $ref: "#/components/parameters/moves"
      - $ref: "#/components/parameters/max_solutions"
      - $ref: "#/components/parameters/scramble"
    post:
      operationId: hint
      summary: Find the next move
      description: >-
        This route takes the same fields as /solve and gives the same reply, with `next` added. If a
        solution is not proven shortest, the next request may find a different one, and a player who
        follows such hints can go in circles. To prevent that, send the rest of the last solution as
        `moves`. Each solution is then shorter than the one before.
      requestBody:
        $ref: "#/components/requestBodies/Solve"
      responses:
        "200":
          $ref: "#/components/responses/HintReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: hintByQuery
      summary: Find the next move, from the query string
      parameters:
        - $ref: "#/components/parameters/board"
      responses:
        "200":
          $ref: "#/components/responses/HintReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /verify:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/metric"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
      - $ref: "#/components/parameters/run_length"
      - $ref: "#/components/parameters/moves"
      - $ref: "#/components/parameters/review"
      - $ref: "#/components/parameters/time_limit_ms"
      - $ref: "#/components/parameters/scramble"
      - $ref: "#/components/parameters/from_solution"
    post:
      operationId: verify
      summary: Replay and review moves
      description: >-
        Makes the moves on the board, and stops at the first illegal one. The answer may also claim
        that the board is unsolvable.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/VerifyRequest"
            example: {"board": "1 2 3/4 5 6/0 7 8", "moves": "R2", "review": true}
          text/plain:
            schema:
              $ref: "#/components/schemas/TextBody"
      responses:
        "200":
          $ref: "#/components/responses/VerifyReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: verifyByQuery
      summary: Replay and review moves, from the query string
      parameters:
        - $ref: "#/components/parameters/board"
      responses:
        "200":
          $ref: "#/components/responses/VerifyReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /scramble:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/metric"
      - $ref: "#/components/parameters/count"
      - $ref: "#/components/parameters/seed"
      - $ref: "#/components/parameters/length"
      - $ref: "#/components/parameters/scatter"
      - $ref: "#/components/parameters/time_limit_ms"
      - $ref: "#/components/parameters/blank_home"
      - $ref: "#/components/parameters/solvable"
      - $ref: "#/components/parameters/as_moves"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
      - $ref: "#/components/parameters/run_length"
    post:
      operationId: scramble
      summary: Deal boards
      description: >-
        No two boards look the same, and none looks like the goal. The same request with the same
        seed gives the same boards on every machine and in every release. If the list is partial, it
        is the beginning of the complete list.
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScrambleRequest"
            example: {"width": 3, "length": 31, "seed": 42}
      responses:
        "200":
          $ref: "#/components/responses/ScrambleReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: scrambleByQuery
      summary: Deal boards, from the query string
      responses:
        "200":
          $ref: "#/components/responses/ScrambleReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /magic-board:
    parameters:
      - $ref: "#/components/parameters/max_moves"
      - $ref: "#/components/parameters/route"
      - $ref: "#/components/parameters/start"
      - $ref: "#/components/parameters/order"
      - $ref: "#/components/parameters/operations"
      - $ref: "#/components/parameters/moves"
    post:
      operationId: magicBoard
      summary: Solve the magic board
      description: >-
        The magic board has eight tiles in two rows. They are read clockwise from the top left, so
        12345678 is the row 1234 above the row 8765. From that board, the operation A gives
        87654321, B gives 41236785, and C gives 17245368. The answer is the shortest sequence of
        operations from `start` to `target`. If several are equally short, it is the first in
        alphabetical order.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MagicRequest"
            example: {"target": [2, 6, 8, 4, 5, 7, 3, 1]}
          text/plain:
            schema:
              $ref: "#/components/schemas/TextBody"
      responses:
        "200":
          $ref: "#/components/responses/MagicReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: magicBoardByQuery
      summary: Solve the magic board, from the query string
      parameters:
        - $ref: "#/components/parameters/target"
      responses:
        "200":
          $ref: "#/components/responses/MagicReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /render:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/metric"
      - $ref: "#/components/parameters/notation"
      - $ref: "#/components/parameters/mover"
      - $ref: "#/components/parameters/run_length"
      - $ref: "#/components/parameters/cell_px"
      - $ref: "#/components/parameters/tint"
      - $ref: "#/components/parameters/moves"
      - $ref: "#/components/parameters/scramble"
      - $ref: "#/components/parameters/from_solution"
    post:
      operationId: render
      summary: Draw a board
      description: >-
        Gives an SVG picture for an `<img>` or a worksheet. With `moves`, the picture plays them in
        a loop, and needs no script for that. Labels are wrapped and scaled to fit their cells, and cut off
        after 48 columns. If the reader dropped a part of the board's text, the picture's `<desc>`
        names it.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RenderRequest"
            example: {"board": "1 2 3/4 5 6/0 7 8", "tint": true, "moves": "EE"}
          text/plain:
            schema:
              $ref: "#/components/schemas/TextBody"
      responses:
        "200":
          $ref: "#/components/responses/RenderReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
    get:
      operationId: renderByQuery
      summary: Draw a board, from the query string
      parameters:
        - $ref: "#/components/parameters/board"
      responses:
        "200":
          $ref: "#/components/responses/RenderReply"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /batch:
    post:
      operationId: batch
      summary: Run many requests
      description: >-
        The request and the reply are JSON Lines. Replies come in the order of the requests, and
        each is sent as soon as it is ready. A bad line gets an error, and the other lines are still
        answered. The time limit of a line starts when its work starts. If you receive fewer lines
        than `X-Batch-Count`, the connection was cut. A body that is a JSON array is refused as
        `invalid_json`.

        With curl, send a file as `--data-binary @requests.jsonl`. The option `-d` would remove its
        line breaks.
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema:
              $ref: "#/components/schemas/BatchLines"
            example: [{"op": "solve", "board": "1 2/0 3"}, {"op": "magic-board", "target": "17245368"}, {"op": "solve", "board": "1 2/3"}]
      responses:
        "200":
          description: One line for each request.
          headers:
            X-Batch-Count:
              description: The number of lines to expect.
              schema:
                type: integer
          content:
            application/x-ndjson:
              schema:
                $ref: "#/components/schemas/BatchReplies"
              example: [{"status": "solved", "moves": "E", "length": 1, "optimal": true, "lower_bound": 1, "notation": "nesw", "mover": "blank", "metric": "single", "width": 2, "height": 2, "stats": {"nodes": 1, "elapsed_ms": 0.01}}, {"status": "solved", "length": 1, "moves": "C"}, {"id": null, "error": {"type": "urn:taquin:problem:invalid_board", "status": 400, "title": "Invalid board", "detail": "row 2 ('3') has 1 cell, but row 1 has 2", "code": "invalid_board", "field": "board"}}]
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /healthz:
    get:
      operationId: healthz
      summary: Whether the server is alive
      responses:
        "200":
          $ref: "#/components/responses/Status"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /readyz:
    get:
      operationId: readyz
      summary: Whether the server is ready
      description: >-
        The status is 503 until the default tables are loaded, and again after SIGTERM. Readiness
        does not depend on the tables `4x4-small` and `4x4-multi-small`.
      responses:
        "200":
          $ref: "#/components/responses/Status"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /info:
    get:
      operationId: info
      summary: Version, vector instructions, limits and tables
      responses:
        "200":
          description: The server's state.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Info"
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus
      responses:
        "200":
          description: Prometheus text.
          content:
            text/plain:
              schema:
                type: string
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /openapi.yaml:
    get:
      operationId: openapi
      summary: This description
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema:
                type: object
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /openapi.json:
    get:
      operationId: openapiJson
      summary: This description as JSON
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/json:
              schema:
                type: object
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
  /:
    get:
      operationId: page
      summary: The page to play on
      responses:
        "200":
          description: HTML.
          content:
            text/html:
              schema:
                type: string
        4XX:
          $ref: "#/components/responses/Problem"
        5XX:
          $ref: "#/components/responses/Problem"
components:
  parameters:
    goal: {name: goal, in: query, schema: {type: string}}
    width: {name: width, in: query, schema: {$ref: "#/components/schemas/GoalFields/properties/width"}}
    height: {name: height, in: query, schema: {$ref: "#/components/schemas/GoalFields/properties/height"}}
    blank: {name: blank, in: query, schema: {type: string}}
    board: {name: board, in: query, schema: {type: string}}
    scramble: {name: scramble, in: query, schema: {type: string}}
    from_solution: {name: from_solution, in: query, schema: {$ref: "#/components/schemas/FromSolutionField/properties/from_solution"}}
    as_moves: {name: as_moves, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/as_moves"}}
    heuristics: {name: heuristics, in: query, schema: {$ref: "#/components/schemas/ScatterRequest/properties/heuristics"}}
    max_moves: {name: max_moves, in: query, schema: {$ref: "#/components/schemas/RouteFields/properties/max_moves"}}
    route: {name: route, in: query, schema: {$ref: "#/components/schemas/RouteFields/properties/route"}}
    metric: {name: metric, in: query, schema: {$ref: "#/components/schemas/MetricField/properties/metric"}}
    notation: {name: notation, in: query, schema: {$ref: "#/components/schemas/NotationFields/properties/notation"}}
    mover: {name: mover, in: query, schema: {$ref: "#/components/schemas/NotationFields/properties/mover"}}
    run_length: {name: run_length, in: query, schema: {$ref: "#/components/schemas/MoveFields/properties/run_length"}}
    mode: {name: mode, in: query, schema: {$ref: "#/components/schemas/SolveRequest/properties/mode"}}
    time_limit_ms: {name: time_limit_ms, in: query, schema: {type: integer, minimum: 0}}
    max_nodes: {name: max_nodes, in: query, schema: {$ref: "#/components/schemas/SolveRequest/properties/max_nodes"}}
    moves: {name: moves, in: query, schema: {type: string}}
    max_solutions: {name: max_solutions, in: query, schema: {$ref: "#/components/schemas/SolveRequest/properties/max_solutions"}}
    review: {name: review, in: query, schema: {$ref: "#/components/schemas/VerifyRequest/properties/review"}}
    count: {name: count, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/count"}}
    seed: {name: seed, in: query, schema: {type: string}}
    length: {name: length, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/length"}}
    scatter: {name: scatter, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/scatter"}}
    blank_home: {name: blank_home, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/blank_home"}}
    solvable: {name: solvable, in: query, schema: {$ref: "#/components/schemas/ScrambleRequest/properties/solvable"}}
    target: {name: target, in: query, required: true, schema: {type: string}}
    start: {name: start, in: query, schema: {type: string}}
    order: {name: order, in: query, schema: {$ref: "#/components/schemas/MagicRequest/properties/order"}}
    operations: {name: operations, in: query, schema: {type: string}}
    cell_px: {name: cell_px, in: query, schema: {$ref: "#/components/schemas/RenderRequest/properties/cell_px"}}
    tint: {name: tint, in: query, schema: {$ref: "#/components/schemas/RenderRequest/properties/tint"}}
  requestBodies:
    Solve:
      required: true
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/SolveRequest"
          example: {"board": "1 2 3/4 5 6/0 7 8"}
        text/plain:
          schema:
            $ref: "#/components/schemas/TextBody"
  responses:
    ScatterReply:
      description: The score.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/ScatterReply"
          example: {"scatter": 2, "misplaced": 2, "solvable": true, "width": 4, "height": 4, "board": [["A", "B", "C", "D"], ["E", "F", "G", "H"], ["I", "J", "K", "L"], ["M", "", "N", "O"]], "goal": [["A", "B", "C", "D"], ["E", "F", "G", "H"], ["I", "J", "K", "L"], ["M", "N", "O", ""]], "distances": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1]]}
    SolveReply:
      description: The answer.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/SolveReply"
          example: {"status": "solved", "moves": "EE", "length": 2, "optimal": true, "lower_bound": 2, "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3, "stats": {"nodes": 4, "elapsed_ms": 0.02}}
    HintReply:
      description: The answer, with its first moves.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/HintReply"
          example: {"status": "solved", "moves": "EE", "length": 2, "optimal": true, "lower_bound": 2, "next": [{"move": "E", "tile": 7, "from": [2, 1], "to": [2, 0]}], "next_complete": true, "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3, "stats": {"nodes": 4, "elapsed_ms": 0.02}}
    VerifyReply:
      description: The verdict.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/VerifyReply"
          example: {"legal": true, "solves": true, "solvable": true, "correct": true, "length": 2, "met_after": 2, "board": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "optimal_length": 2, "excess": 0, "distances": [1, 0], "best_length": 2, "best_moves": "EE", "excess_at_least": 0, "shortcuts": [], "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3}
    ScrambleReply:
      description: The boards.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/ScrambleReply"
          example: {"status": "complete", "seed": "42", "width": 3, "height": 3, "goal": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "metric": "single", "boards": [{"board": [[6, 4, 7], [8, 5, 0], [3, 2, 1]], "length": 31}]}
    MagicReply:
      description: The answer.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/MagicReply"
          example: {"status": "solved", "length": 7, "moves": "BCABCCB"}
    RenderReply:
      description: The picture.
      content:
        image/svg+xml:
          schema:
            type: string
    Problem:
      description: >-
        The request was refused, or it failed. A 503 has a Retry-After header, and a 405 has an
        Allow header.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example: {"type": "urn:taquin:problem:invalid_field", "status": 400, "title": "Invalid field", "detail": "unknown field 'gaol'; did you mean 'goal'?", "code": "invalid_field", "field": "gaol"}
    Status:
      description: The server is alive, or ready.
      content:
        application/json:
          schema:
            type: object
            required: ["status"]
            properties:
              status:
                description: The word for it.
                enum: ["alive", "ready"]
  schemas:
    TextBody:
      description: The board, or the magic board's target. The other fields go in the query string.
      type: string
    Spelling:
      type: ["string", "array"]
      items:
        type: ["integer", "string", "null", "array"]
        items:
          type: ["integer", "string", "null"]
    Moves:
      type: ["string", "array"]
      items:
        $ref: "#/components/schemas/Label"
    Label:
      type: ["integer", "string"]
    Labels:
      type: array
      items:
        $ref: "#/components/schemas/Label"
    Rows:
      type: array
      items:
        $ref: "#/components/schemas/Labels"
    Position:
      type: array
      items:
        type: integer
      minItems: 2
      maxItems: 2
    GoalFields:
      type: object
      properties:
        goal:
          description: >-
            The name of a goal, or a board. A named goal has the tiles in ascending order. In
            `blank-last` and `blank-first` they go row by row. In `snail` they form a clockwise
            spiral, and in `snake` the rows run to the right and to the left in turn; in both, the
            blank comes last. A goal that is a board may be open. Then tiles with the same label may
            take each other's places, and a cell with `?` accepts any tile. If the board has a tile
            `?`, that is an ordinary label. /scramble refuses free cells.
          $ref: "#/components/schemas/Spelling"
          x-default: blank-last
        width:
          description: >-
            The number of columns. A board needs it only if it is written as one row and is not
            square. For /scramble and for a board that is given as moves, the default is 4.
          type: integer
          minimum: 2
          maximum: 128
        height:
          description: >-
            The number of rows. If you give it, the board must have so many. For /scramble and for a
            board that is given as moves, the default is the width.
          type: integer
          minimum: 2
          maximum: 128
        blank:
          description: >-
            The label of the blank. Give it if the blank is not written in one of the usual ways. If
            it is the number that the tiles lack, such as 3 among 1, 2, 4, 5, ..., the default goal
            has the blank in that number's place.
          $ref: "#/components/schemas/Label"
    BoardFields:
      type: object
      properties:
        board:
          description: >-
            The board: rows of cells, a flat list of cells, a list of row strings, or text. Give
            exactly one of `board`, `scramble` and `from_solution`.
          $ref: "#/components/schemas/Spelling"
        scramble:
          description: >-
            Moves in place of a board. The board is the one that these moves make from the goal.
            They follow `notation` and `mover`. The size comes from `goal`, or from `width` and
            `height`.
          $ref: "#/components/schemas/Moves"
      allOf:
        - $ref: "#/components/schemas/GoalFields"
    FromSolutionField:
      type: object
      properties:
        from_solution:
          description: If true, give no board. The board is then the one that `moves` solves.
          type: boolean
          x-default: false
    MetricField:
      type: object
      properties:
        metric:
          description: >-
            How moves are counted. `single` counts each tile that moves. `multi` counts a straight
            slide of several tiles as one move. Lengths, bounds and distances are in this metric.
            Routes and indices always count single steps.
          enum: ["single", "multi"]
          x-default: single
    NotationFields:
      type: object
      properties:
        notation:
          description: >-
            How moves are written. `nesw` and `udlr` are letters. `tiles` gives the label of each
            tile that moves, with spaces between. `taps` gives one label for each straight slide:
            that of the farthest tile that moves. `cells` gives the same tile as `row,column`,
            counted from 0. `tiles` and `taps` are refused if two tiles have the same label.
          enum: ["nesw", "udlr", "tiles", "taps", "cells"]
          x-default: nesw
        mover:
          description: Whether a letter gives the direction of the blank or of the tile.
          enum: ["blank", "tile"]
          x-default: blank
    MoveFields:
      type: object
      properties:
        run_length:
          description: Write `EEES` as `E3S`.
          type: boolean
          x-default: false
      allOf:
        - $ref: "#/components/schemas/NotationFields"
        - $ref: "#/components/schemas/MetricField"
    RouteFields:
      type: object
      properties:
        max_moves:
          description: Accept no solution that has more moves than this.
          type: integer
          minimum: 0
        route:
          description: >-
            Also give every board from the start to the end. These boards may have 1,000,000 cells
            in all.
          type: boolean
          x-default: false
    Ignored:
      type: object
      properties:
        ignored:
          description: >-
            The parts of the text that the reader dropped, such as titles and leading numbers. It is
            absent if nothing was dropped.
          type: array
          items:
            type: string
    Shape:
      type: object
      required: ["width", "height"]
      properties:
        width:
          description: The board's columns.
          type: integer
        height:
          description: The board's rows.
          type: integer
      allOf:
        - $ref: "#/components/schemas/Ignored"
    MissingTable:
      type: object
      properties:
        missing_table:
          description: The name of a table that would have helped, but is not loaded.
          type: string
    Style:
      type: object
      required: ["notation", "mover", "metric"]
      properties:
        notation:
          description: As in the request.
          enum: ["nesw", "udlr", "tiles", "taps", "cells"]
        mover:
          description: As in the request.
          enum: ["blank", "tile"]
        metric:
          description: As in the request.
          enum: ["single", "multi"]
    ScatterRequest:
      type: object
      properties:
        heuristics:
          description: Also give the values of the heuristics that the search uses.
          type: boolean
          x-default: false
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/NotationFields"
    ScatterReply:
      type: object
      required: ["scatter", "misplaced", "solvable", "board", "goal", "distances"]
      properties:
        scatter:
          description: The sum of the distances.
          type: integer
        misplaced:
          description: >-
            How many cells do not hold the tile that the goal names for them. The goal cell of the
            blank is not counted.
          type: integer
        solvable:
          description: Whether the goal can be reached.
          type: boolean
        heuristics:
          description: >-
            Present if the request has `heuristics`. Each value is a lower bound on the length of a
            solution in the single-tile metric.
          type: object
          required: ["manhattan", "linear_conflict", "pattern_database"]
          properties:
            manhattan:
              description: The scatter.
              type: integer
            linear_conflict:
              description: >-
                The scatter, plus two for each tile that must leave its goal row or column so that
                others can pass. For an open goal it equals the scatter.
              type: integer
            pattern_database:
              description: >-
                The highest estimate among the table's partitions and their reflections. It is null
                if no table covers this size, if the goal is open, or if the board is unsolvable.
              type: ["integer", "null"]
        board:
          description: >-
            The board as it was read: numbers with 0 for the blank, or strings with `""`.
          $ref: "#/components/schemas/Rows"
        goal:
          description: The goal, written in the same way. A free cell is `"?"`.
          $ref: "#/components/schemas/Rows"
        distances:
          description: >-
            For each cell, the distance of its tile from the tile's goal cell. It is 0 for the
            blank, and for a tile that an open goal does not need.
          type: array
          items:
            type: array
            items:
              type: integer
      allOf:
        - $ref: "#/components/schemas/Shape"
    SolveRequest:
      type: object
      properties:
        mode:
          description: >-
            `best` gives the shortest solution that it finds within the time limit, and returns
            early once that is proven. `optimal` gives a solution only if it is proven shortest.
            `staged` solves row by row, and returns at once.
          enum: ["best", "optimal", "staged"]
          x-default: best
        time_limit_ms:
          description: >-
            The time counts from the arrival of the request, and includes waiting in the queue. The
            default is 1,000; in mode `optimal` or with `max_nodes` it is 30,000. The staged
            solution is always completed, even after the limit.
          type: integer
          minimum: 0
          maximum: 60000
        max_nodes:
          description: >-
            Limits the search by its work and not by time. The same request then gives the same
            `moves` every time, given the same release and tables. The search may pass this limit by
            a few thousand nodes, or by the steps of the staged solution. `time_limit_ms` still
            applies; see `repeatable`.
          type: integer
          minimum: 1
        moves:
          description: >-
            A solution that you already have, written as for /verify. The answer is never longer
            than it, whatever the time limit. If these moves do not solve the board, the error is
            `invalid_moves`. Mode `staged` does not take this field.
          $ref: "#/components/schemas/Moves"
        max_solutions:
          description: >-
            In mode `optimal`, list up to so many shortest solutions. They are in alphabetical order
            of their letters, as written without counts. In the notation `tiles`, tiles are ordered
            by their goal cells. In `taps` and `cells`, the order is that of the letters N, E, S and
            W.
          type: integer
          minimum: 1
          maximum: 1000
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/RouteFields"
        - $ref: "#/components/schemas/MoveFields"
    SolveReply:
      oneOf:
        - $ref: "#/components/schemas/Solved"
        - $ref: "#/components/schemas/Unsolvable"
        - $ref: "#/components/schemas/ExceedsMaxMoves"
        - $ref: "#/components/schemas/Undecided"
    Solved:
      type: object
      required: ["status", "moves", "length", "optimal", "lower_bound"]
      properties:
        status:
          description: A solution was found.
          enum: ["solved"]
        moves:
          description: The solution.
          type: string
        length:
          description: The length of the solution, in the metric.
          type: integer
        optimal:
          description: Whether it is proven shortest.
          type: boolean
        lower_bound:
          description: >-
            No solution is shorter than this. It equals `length` if the solution is optimal.
          type: integer
        saved:
          description: >-
            If the request has `moves`: how many moves shorter this solution is.
          type: integer
        reached:
          description: >-
            If the goal is open: the board on which the solution ends.
          $ref: "#/components/schemas/Rows"
        solutions:
          description: >-
            If the request has `max_solutions`: the shortest solutions. The first is `moves`. If the
            time ran out, this is the beginning of the full list.
          type: array
          items:
            type: string
        complete:
          description: >-
            If the request has `max_solutions`: whether it is proven that the list holds all
            shortest solutions.
          type: boolean
        stages:
          description: >-
            In mode `staged`: the parts of the solution, in order.
          type: array
          items:
            type: object
            required: ["tiles", "moves"]
            properties:
              tiles:
                description: >-
                  The tiles that this stage brings to their goal cells, where they then stay. Tiles
                  that an open goal does not name are left out.
                $ref: "#/components/schemas/Labels"
              moves:
                description: The moves of this stage.
                type: string
        route:
          description: >-
            If the request has `route`: every board from the start to the end.
          type: array
          items:
            $ref: "#/components/schemas/Rows"
      allOf:
        - $ref: "#/components/schemas/Effort"
    Unsolvable:
      type: object
      required: ["status", "reason", "goal", "reachable_goals", "swap"]
      properties:
        status:
          description: The goal cannot be reached.
          enum: ["unsolvable"]
        reason:
          description: An explanation for a person.
          type: string
        goal:
          description: The goal that was used.
          $ref: "#/components/schemas/Rows"
        reachable_goals:
          description: The named goals that the board can reach.
          type: array
          items:
            type: string
        swap:
          description: The labels of two tiles. If you exchange them, the board is solvable.
          $ref: "#/components/schemas/Labels"
      allOf:
        - $ref: "#/components/schemas/Effort"
    ExceedsMaxMoves:
      type: object
      required: ["status", "lower_bound"]
      properties:
        status:
          description: It is proven that every solution is longer than `max_moves`.
          enum: ["exceeds_max_moves"]
        lower_bound:
          description: No solution is shorter than this.
          type: integer
      allOf:
        - $ref: "#/components/schemas/Effort"
    Undecided:
      type: object
      required: ["status", "lower_bound", "reason"]
      properties:
        status:
          description: The search ended before it had an answer of the kind that you asked for.
          enum: ["undecided"]
        lower_bound:
          description: No solution is shorter than this.
          type: integer
        upper_bound:
          description: >-
            The length of the shortest solution that is known, if one is. The search found it, or
            you gave it as `moves`.
          type: integer
        reason:
          description: What ended the search, for a person.
          type: string
      allOf:
        - $ref: "#/components/schemas/Effort"
    Effort:
      type: object
      required: ["stats"]
      properties:
        repeatable:
          description: >-
            If the request has `max_nodes`: whether the same request will give the same moves again.
            It is false if the time limit ended the work, or if a table was still loading.
          type: boolean
        stats:
          description: What the solve cost.
          type: object
          required: ["nodes", "elapsed_ms"]
          properties:
            nodes:
              description: How many boards the search generated.
              type: integer
            elapsed_ms:
              description: The time of the solve, without waiting in the queue.
              type: number
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/Style"
        - $ref: "#/components/schemas/Shape"
    HintReply:
      oneOf:
        - allOf: [{$ref: "#/components/schemas/Solved"}, {$ref: "#/components/schemas/Next"}]
        - allOf: [{$ref: "#/components/schemas/Unsolvable"}, {$ref: "#/components/schemas/Next"}]
        - allOf: [{$ref: "#/components/schemas/ExceedsMaxMoves"}, {$ref: "#/components/schemas/Next"}]
        - allOf: [{$ref: "#/components/schemas/Undecided"}, {$ref: "#/components/schemas/Next"}]
    Next:
      type: object
      required: ["next", "next_complete"]
      properties:
        next:
          description: >-
            If the solution is optimal: moves that begin a shortest solution. Otherwise: the first
            move of `moves`, if there is one.
          type: array
          items:
            type: object
            required: ["move", "tile", "from", "to"]
            properties:
              move:
                description: One step, in the notation.
                type: string
              tile:
                description: The tile that slides.
                $ref: "#/components/schemas/Label"
              from:
                description: The tile's cell before the step.
                $ref: "#/components/schemas/Position"
              to:
                description: The tile's cell after the step.
                $ref: "#/components/schemas/Position"
              slide:
                description: >-
                  In the multi-tile metric: the whole slide that begins with this step. A player
                  should make the whole slide. After only one step of it, the next hint may go in
                  another direction, and that costs a move.
                type: object
                required: ["moves", "tile"]
                properties:
                  moves:
                    description: The slide, in the notation.
                    type: string
                  tile:
                    description: The farthest tile that moves. A player taps it to make the slide.
                    $ref: "#/components/schemas/Label"
        next_complete:
          description: Whether it is proven that no other move begins a shortest solution.
          type: boolean
    VerifyRequest:
      type: object
      required: ["moves"]
      properties:
        moves:
          description: >-
            The answer to check. Letters may be NESW or UDLR in either case, with counts, spaces or
            commas. Words such as `up`, arrows and JSON lists work too. Labels of tiles need the
            notation `tiles` or `taps`. A title, numbering, emphasis, a code fence or `\boxed{}` may
            stand around the moves. The answer `unsolvable`, `impossible` or `no solution`
            claims that the board has no solution. The limit is 10,000,000 steps.
          $ref: "#/components/schemas/Moves"
        review:
          description: Also find where moves were lost.
          type: boolean
          x-default: false
        time_limit_ms:
          description: The time for the review.
          type: integer
          minimum: 0
          maximum: 60000
          x-default: 1000
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/FromSolutionField"
        - $ref: "#/components/schemas/MoveFields"
    VerifyReply:
      type: object
      required: ["legal", "solves", "solvable", "correct", "length", "met_after", "board"]
      properties:
        legal:
          description: Whether every move could be made.
          type: boolean
        solves:
          description: Whether all moves are legal, and end at the goal.
          type: boolean
        solvable:
          description: Whether any moves can solve the starting board.
          type: boolean
        correct:
          description: >-
            Whether the moves solve the board, or the answer rightly claims that it is unsolvable.
          type: boolean
        length:
          description: The length of the legal moves, in the metric.
          type: integer
        met_after:
          description: >-
            How many moves had been made when the board first met the goal, in the metric. It is
            null if that never happened. With a goal that names only the first row, this is the
            split for that row.
          type: ["integer", "null"]
        board:
          description: The board after the legal moves.
          $ref: "#/components/schemas/Rows"
        illegal_move:
          description: The first move that could not be made.
          type: object
          required: ["index", "move", "reason"]
          properties:
            index:
              description: How many single steps came before it.
              type: integer
            move:
              description: The move, in the letters or the label that the answer used.
              type: string
            reason:
              description: Why it is illegal, for a person.
              type: string
        solves_with_mover:
          description: Present if the moves fail, but would solve the board with this other `mover`.
          enum: ["blank", "tile"]
        optimal_length:
          description: >-
            In a review: the length of a shortest solution of the starting board. It is null if that
            is not proven, or if the board is unsolvable.
          type: ["integer", "null"]
        excess:
          description: >-
            In a review: how many moves were lost. That is `length`, plus the moves that are still
            needed, minus `optimal_length`.
          type: ["integer", "null"]
        distances:
          description: >-
            In a review: after each step, the length of a shortest solution from there. An entry is
            null if it is not proven.
          type: array
          items:
            type: ["integer", "null"]
        best_length:
          description: >-
            In a review of moves that solve the board: the length of the shortest solution that was
            found. It is never more than `length`. This field and the next three need no proof, so
            they are present on large boards too.
          type: integer
        best_moves:
          description: The solution whose length is `best_length`.
          type: string
        excess_at_least:
          description: The difference between `length` and `best_length`.
          type: integer
        shortcuts:
          description: >-
            Parts of the answer that can be made shorter. They are in order, and do not overlap.
          type: array
          items:
            type: object
            required: ["from", "to", "moves"]
            properties:
              from:
                description: The index of the first step to replace, from 0.
                type: integer
              to:
                description: The index just after the last step to replace.
                type: integer
              moves:
                description: >-
                  Fewer moves that lead to the same board. It is empty if the part is a loop.
                type: string
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/Style"
        - $ref: "#/components/schemas/Shape"
    ScrambleRequest:
      type: object
      properties:
        count:
          description: How many boards to deal. They may have 1,000,000 cells in all.
          type: integer
          minimum: 1
          maximum: 1000
          x-default: 1
        seed:
          description: >-
            Any text of up to 256 bytes. The number `42` is the same seed as `"42"`. The default is
            random.
          type: ["string", "integer"]
        length:
          description: >-
            Each board's shortest solution has exactly this length. Without `length` and `scatter`,
            all boards are equally likely.
          type: integer
          minimum: 1
        scatter:
          description: >-
            Each board has exactly this scatter. Give it in place of `length` for large boards,
            since it needs no search. A higher scatter makes a harder board. It works on every size,
            up to the average scatter of random boards.
          type: integer
          minimum: 1
        time_limit_ms:
          description: The time for all the boards. If it runs out, the list is partial.
          type: integer
          minimum: 0
          maximum: 60000
          x-default: 30000
        blank_home:
          description: Leave the blank in its goal cell.
          type: boolean
          x-default: false
        solvable:
          description: If false, deal unsolvable boards.
          type: boolean
          x-default: true
        as_moves:
          description: >-
            Also give each board as moves that make it from the goal, as a timer does. The moves
            follow `notation`, `mover` and `run_length`. They are short, but not always the
            shortest. For one seed they stay the same within one version of taquin.
          type: boolean
          x-default: false
      allOf:
        - $ref: "#/components/schemas/GoalFields"
        - $ref: "#/components/schemas/MoveFields"
    ScrambleReply:
      type: object
      required: ["status", "seed", "goal", "boards"]
      properties:
        status:
          description: Whether `count` boards were dealt.
          enum: ["complete", "partial"]
        reason:
          description: >-
            Why the list is partial: `the time ran out`, `no more such boards exist`, `no more such
            boards were found`, `this length is too long to be proven`, or what stopped the work.
          type: string
        advice:
          description: >-
            If a list with a `length` or a `scatter` is partial: the cause, and what to ask for
            instead.
          type: string
        seed:
          description: The seed that was used.
          type: string
        goal:
          description: The boards' goal.
          $ref: "#/components/schemas/Rows"
        boards:
          description: The boards, in the order in which they were dealt.
          type: array
          items:
            type: object
            required: ["board"]
            properties:
              board:
                description: The board.
                $ref: "#/components/schemas/Rows"
              length:
                description: The length of its shortest solution, if the request has `length`.
                type: integer
              scatter:
                description: Its scatter, if the request has `scatter`.
                type: integer
              moves:
                description: >-
                  With `as_moves`: the moves that make it from the goal.
                type: string
        notation:
          description: >-
            With `as_moves`: as in the request.
          enum: ["nesw", "udlr", "tiles", "taps", "cells"]
        mover:
          description: >-
            With `as_moves`: as in the request.
          enum: ["blank", "tile"]
        metric:
          description: >-
            With `length` or `as_moves`: as in the request.
          enum: ["single", "multi"]
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/Shape"
    MagicRequest:
      type: object
      required: ["target"]
      properties:
        target:
          description: >-
            The board to reach: eight different labels, as a list or as text. Two rows of four are
            read as they are pictured.
          $ref: "#/components/schemas/Spelling"
        start:
          description: >-
            The board to start from, written like `target`. The default is 1 to 8, read in `order`.
          $ref: "#/components/schemas/Spelling"
        order:
          description: >-
            How a flat list lies on the two rows, in the request and in the reply. It does not
            change what A, B and C do to the board.
          enum: ["clockwise", "rows"]
          x-default: clockwise
        operations:
          description: >-
            Up to 8 operations that replace A, B and C. The name of each is one letter. Its value is
            the board that it makes from 1 to 8, read in `order`. An example is `{"A":
            [3,4,1,2,7,8,5,6]}`.
          type: object
          additionalProperties:
            $ref: "#/components/schemas/Spelling"
        moves:
          description: A sequence of letters to check.
          $ref: "#/components/schemas/Moves"
      allOf:
        - $ref: "#/components/schemas/RouteFields"
    MagicReply:
      oneOf:
        - $ref: "#/components/schemas/MagicSolved"
        - $ref: "#/components/schemas/MagicUnsolved"
    MagicSolved:
      type: object
      required: ["status", "length", "moves"]
      properties:
        status:
          description: A shortest sequence was found.
          enum: ["solved"]
        length:
          description: The number of operations.
          type: integer
        moves:
          description: Their letters.
          type: string
        route:
          description: >-
            If the request has `route`: every board, as a flat list in `order`.
          $ref: "#/components/schemas/Rows"
      allOf:
        - $ref: "#/components/schemas/MagicCheck"
    MagicUnsolved:
      type: object
      required: ["status"]
      properties:
        status:
          description: A target can be `unsolvable` only if the request has its own `operations`.
          enum: ["exceeds_max_moves", "unsolvable"]
        lower_bound:
          description: >-
            With `exceeds_max_moves`: the number of operations that are needed.
          type: integer
      allOf:
        - $ref: "#/components/schemas/MagicCheck"
    MagicCheck:
      type: object
      properties:
        check:
          description: >-
            If the request has `moves`: the verdict on them.
          type: object
          required: ["solves", "optimal", "board"]
          properties:
            solves:
              description: Whether they reach the target.
              type: boolean
            optimal:
              description: Whether they reach it, and no shorter sequence does.
              type: boolean
            board:
              description: The board that they reach.
              $ref: "#/components/schemas/Labels"
      allOf:
        - $ref: "#/components/schemas/Ignored"
    RenderRequest:
      type: object
      properties:
        cell_px:
          description: A cell's side in pixels.
          type: integer
          minimum: 4
          maximum: 1024
          x-default: 64
        tint:
          description: Colour each tile by its distance from its goal cell, from green to red.
          type: boolean
          x-default: false
        moves:
          description: >-
            Up to 10,000 legal steps to play, written as for /verify. In the multi-tile metric, the
            tiles of a slide move together.
          $ref: "#/components/schemas/Moves"
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/FromSolutionField"
        - $ref: "#/components/schemas/MoveFields"
    RenderReply:
      type: object
      required: ["svg"]
      properties:
        svg:
          description: The picture.
          type: string
      allOf:
        - $ref: "#/components/schemas/Ignored"
    BatchId:
      type: object
      properties:
        id:
          description: Any JSON of up to 1,024 bytes, which the reply repeats.
    BatchLines:
      description: Up to 100,000 items. Send one on each line, and not a JSON array.
      type: array
      items:
        allOf:
          - $ref: "#/components/schemas/BatchId"
          - $ref: "#/components/schemas/BatchOperation"
          - $ref: "#/components/schemas/BatchLine"
    BatchOperation:
      type: object
      required: ["op"]
      properties:
        op:
          description: The route of this line. Its other fields are those of that route.
          enum: ["scatter", "solve", "hint", "verify", "scramble", "magic-board", "render"]
    BatchLine:
      description: "`op` names a route, and the other fields are that route's."
      x-of-routes: true
      oneOf:
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["scatter"]
          allOf:
            - $ref: "#/components/schemas/ScatterRequest"
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["solve", "hint"]
          allOf:
            - $ref: "#/components/schemas/SolveRequest"
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["verify"]
          allOf:
            - $ref: "#/components/schemas/VerifyRequest"
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["scramble"]
          allOf:
            - $ref: "#/components/schemas/ScrambleRequest"
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["magic-board"]
          allOf:
            - $ref: "#/components/schemas/MagicRequest"
        - type: object
          required: ["op"]
          properties:
            op:
              enum: ["render"]
          allOf:
            - $ref: "#/components/schemas/RenderRequest"
    BatchReplies:
      description: The items come one on each line, and not as a JSON array.
      type: array
      items:
        allOf:
          - $ref: "#/components/schemas/BatchId"
          - $ref: "#/components/schemas/BatchReply"
    BatchReply:
      description: The reply of the line's route, or an `error`.
      x-of-routes: true
      anyOf:
        - $ref: "#/components/schemas/ScatterReply"
        - $ref: "#/components/schemas/SolveReply"
        - $ref: "#/components/schemas/HintReply"
        - $ref: "#/components/schemas/VerifyReply"
        - $ref: "#/components/schemas/ScrambleReply"
        - $ref: "#/components/schemas/MagicReply"
        - $ref: "#/components/schemas/RenderReply"
        - type: object
          required: ["error"]
          properties:
            error:
              description: Why the line was refused. Without it, the line has the reply of its route.
              $ref: "#/components/schemas/Problem"
    Info:
      type: object
      required: ["version", "cpu", "limits", "tables"]
      properties:
        version:
          description: The release.
          type: string
        cpu:
          description: >-
            The vector instructions in use. The variable `TAQUIN_CPU` can lower this level.
          enum: ["portable", "simd128", "avx2", "avx512"]
        limits:
          description: The limits in force, by the names of their settings.
          type: object
          additionalProperties:
            type: integer
        tables:
          description: Every table, loaded or not.
          type: array
          items:
            type: object
            required: ["name", "purpose", "default", "state", "progress", "bytes", "in_memory_only"]
            properties:
              name:
                description: The name that `taquin tables build` takes.
                type: string
              purpose:
                description: The boards for which it is used.
                type: string
              default:
                description: Whether the server builds it by itself when it is missing.
                type: boolean
              state:
                description: >-
                  `missing` means that there is no file, or that the file is damaged. `stored` means
                  that the file exists. The server will load it soon, unless it does not fit in
                  memory.
                enum: ["missing", "stored", "building", "ready"]
              progress:
                description: How much of it is built, from 0 to 1.
                type: number
              bytes:
                description: Its size, once it exists.
                type: integer
              in_memory_only:
                description: True if the table could not be written to the folder.
                type: boolean
    Problem:
      type: object
      required: ["type", "status", "title", "detail", "code"]
      properties:
        type:
          description: The prefix `urn:taquin:problem:`, and then the code.
          type: string
        status:
          description: The HTTP status.
          type: integer
        title:
          description: The code, for a person.
          type: string
        detail:
          description: The cause, written so that a person can correct it.
          type: string
        code:
          description: >-
            A name for programs to test. It does not change between releases, and always has the
            same HTTP status.
          oneOf:
            - {const: invalid_json, x-status: 400, description: "The body starts as JSON, but is not valid JSON."}
            - {const: invalid_field, x-status: 400, description: "A field is unknown, repeated, missing, of the wrong type, or contradicts another field."}
            - {const: invalid_board, x-status: 400, description: "The board or the goal cannot be read, or they do not match."}
            - {const: invalid_moves, x-status: 400, description: "The moves cannot be read, or they are illegal or do not solve the board where that is required."}
            - {const: limit_exceeded, x-status: 400, description: "A size, count or time is over this server's limit."}
            - {const: not_found, x-status: 404, description: "There is no such route."}
            - {const: method_not_allowed, x-status: 405, description: "The route takes other methods, which `Allow` lists."}
            - {const: body_too_large, x-status: 413, description: "The body is over the limit for its route."}
            - {const: unsupported_encoding, x-status: 415, description: "The body is compressed, or its `charset` is unknown."}
            - {const: overloaded, x-status: 503, description: "The queue or the memory for requests is full; try again after `Retry-After`."}
            - {const: shutting_down, x-status: 503, description: "The server stopped before it had an answer; try again."}
            - {const: internal, x-status: 500, description: "A fault in the server."}
            - {const: out_of_memory, x-status: 500, description: "The server could not allocate what the request needed."}
            - {const: bad_request, x-status: 400, description: "The request is not valid HTTP, the body is not in its `charset`, or the client closed its sending half too early."}
            - {const: uri_too_long, x-status: 414, description: "The proxy sends this. The address is too long; use POST."}
            - {const: rate_limited, x-status: 429, description: "The proxy sends this. This client has sent too many requests."}
            - {const: headers_too_large, x-status: 431, description: "The request line and the headers are too long."}
            - {const: bad_gateway, x-status: 502, description: "The proxy sends this. No replica could take the request."}
            - {const: gateway_timeout, x-status: 504, description: "The proxy sends this. No replica answered in time."}
        field:
          description: The field that caused the problem, if one did.
          type: string
