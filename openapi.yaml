openapi: 3.1.0
info:
  title: taquin
  version: 2.0.0
  summary: Scores and solves sliding-tile puzzles and the 2x4 magic board.
  description: >-
    Every puzzle route takes a POST. A body that starts with `{` and a key, or is `{}`, is a JSON
    request. Any other body, `{{1,2},{3,0}}` included, is the board as text, with the other fields
    in the query string. A body is UTF-8, unless its Content-Type names another encoding, as in
    `text/plain; charset=Shift_JIS`. The media type is not checked. A compressed body is refused.

    All but /batch also take a GET, with every field in the query string; with no query that is 405.
    A GET reply that will always mean the same (a score, a proof, a complete seeded scramble, a
    picture) has `Cache-Control: max-age=86400`. The others have `no-store`.

    A board as text has its cells separated by spaces, tabs, `,`, `;` or `|`, or by nothing when each
    is one character. Rows end at a line break or `/`; a single row is taken as square. The blank is
    `0`, `_`, `.`, `*`, `-`, `-1`, `x`, `null` or an empty cell, unless `blank` names another.

    Moves say where the blank goes: N is up, E right, S down and W left, so after `E` the tile on the
    blank's right has slid left. With `mover: "tile"` they say where the tile goes instead.

    Field names are exact, enumerated values match in any letter case, and `null` means absent. An
    unknown or repeated field, a wrong type, a value out of range, or a query string beside a JSON
    request is refused. `x-default` is what an absent field stands for.

    An answer about a puzzle, "unsolvable" included, is HTTP 200. An error is an RFC 9457 problem.
    Positions are `[row, column]` from 0. The maxima given here are a server's defaults; `/info`
    has its own. Each reply that may not be cached has an `X-Request-Id`, which repeats the request's
    if that is up to 128 visible ASCII characters.
  license:
    name: MIT
    identifier: MIT
servers:
  - url: .
    description: Wherever this description is served.
security: []
paths:
  /scatter:
    parameters:
      - $ref: "#/components/parameters/goal"
      - $ref: "#/components/parameters/width"
      - $ref: "#/components/parameters/height"
      - $ref: "#/components/parameters/blank"
      - $ref: "#/components/parameters/heuristics"
    post:
      operationId: scatter
      summary: Score a board
      description: >-
        The sum of every tile's Manhattan distance from its goal cell. The blank does not count.
        Unsolvable boards score too. Where the goal leaves room, it is the least sum that gives each
        named cell a tile of its label; at most 16,384 tiles may then share labels.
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
    post:
      operationId: solve
      summary: Solve a board
      description: >-
        Without `max_moves`, the modes `best` and `staged` always solve a solvable board. Every
        solution is replayed before it is sent, and `optimal` is true only when proven.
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
    post:
      operationId: hint
      summary: Find the next move
      description: >-
        Takes and returns what /solve does, and adds `next`. Fresh unproven hints can go in circles,
        so send the rest of the last answer as `moves`: the moves left then fall every time.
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
    post:
      operationId: verify
      summary: Replay and review moves
      description: Makes the moves, up to the first illegal one.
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
    post:
      operationId: scramble
      summary: Deal boards
      description: >-
        Boards all look different, and never like the goal. The same request and seed give the same boards on
        every machine and in every release. A partial list is the beginning of the complete one.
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
        Eight tiles in two rows, read clockwise from the top left: 1 to 8 is 1234 over 8765. From
        there, A gives 87654321, B 41236785 and C 17245368. The answer is the shortest sequence
        from `start` to `target`, the alphabetically first among equals.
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
    post:
      operationId: render
      summary: Draw a board
      description: >-
        An SVG for an `<img>` or a worksheet. With `moves` it plays them in a loop, without script.
        Labels are text, wrapped to fit; past 48 columns they are cut short.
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
        JSON Lines in and out, in the input's order, streamed as they finish. A bad line spoils no
        other. A line's time limit starts when its work does. Fewer lines than `X-Batch-Count` mean
        that the stream was cut. A body that is a JSON array is refused whole, as `invalid_json`.

        Send a file as `curl --data-binary @requests.jsonl`, since `-d` strips its line breaks.
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema:
              $ref: "#/components/schemas/BatchLines"
            example: [{"op": "magic-board", "target": "26845731"}, {"op": "magic-board", "target": "17245368"}, {"op": "solve", "board": "1 2/3"}]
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
              example: [{"status": "solved", "length": 7, "moves": "BCABCCB"}, {"status": "solved", "length": 1, "moves": "C"}, {"id": null, "error": {"type": "urn:taquin:problem:invalid_board", "status": 400, "title": "Invalid board", "detail": "row 2 ('3') has 1 cell, but row 1 has 2", "code": "invalid_board", "field": "board"}}]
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
        503 until the default tables are loaded, and from SIGTERM on. It does not wait for
        `4x4-small` or `4x4-multi-small`.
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
    board: {name: board, in: query, required: true, schema: {type: string}}
    heuristics: {name: heuristics, in: query, schema: {$ref: "#/components/schemas/ScatterRequest/properties/heuristics"}}
    max_moves: {name: max_moves, in: query, schema: {$ref: "#/components/schemas/RouteFields/properties/max_moves"}}
    route: {name: route, in: query, schema: {$ref: "#/components/schemas/RouteFields/properties/route"}}
    metric: {name: metric, in: query, schema: {$ref: "#/components/schemas/MetricField/properties/metric"}}
    notation: {name: notation, in: query, schema: {$ref: "#/components/schemas/StyleFields/properties/notation"}}
    mover: {name: mover, in: query, schema: {$ref: "#/components/schemas/StyleFields/properties/mover"}}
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
          example: {"legal": true, "solves": true, "length": 2, "board": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "optimal_length": 2, "excess": 0, "distances": [1, 0], "best_length": 2, "best_moves": "EE", "excess_at_least": 0, "shortcuts": [], "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3}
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
      description: A refusal or a failure. A 503 has Retry-After, and a 405 has Allow.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example: {"type": "urn:taquin:problem:invalid_field", "status": 400, "title": "Invalid field", "detail": "unknown field 'gaol'; did you mean 'goal'?", "code": "invalid_field", "field": "gaol"}
    Status:
      description: It is.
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
            `blank-last`, `blank-first`, `snail` (a clockwise spiral, the blank at its end), or a
            board. Named goals put the tiles in ascending order. A board may leave room: tiles of
            one label are interchangeable, and `?` takes anything, unless the board has a tile `?`.
            /scramble refuses `?`.
          $ref: "#/components/schemas/Spelling"
          x-default: blank-last
        width:
          description: Needed only for a flat board that is not square. A scramble's default is 4.
          type: integer
          minimum: 2
          maximum: 128
        height:
          description: Checked when given. A scramble's default is its width.
          type: integer
          minimum: 2
          maximum: 128
        blank:
          description: The blank's label, where the usual ones would not find it.
          $ref: "#/components/schemas/Label"
    BoardFields:
      type: object
      required: ["board"]
      properties:
        board:
          description: Rows of cells, a flat list of cells, a list of row strings, or text.
          $ref: "#/components/schemas/Spelling"
      allOf:
        - $ref: "#/components/schemas/GoalFields"
    MetricField:
      type: object
      properties:
        metric:
          description: >-
            `single` counts each tile moved; `multi` counts a straight slide once. Lengths, bounds
            and distances count in it. Moves, routes and indices are always single steps.
          enum: ["single", "multi"]
          x-default: single
    StyleFields:
      type: object
      properties:
        notation:
          description: >-
            Letters, or `tiles`: the labels of the tiles to slide, separated by spaces. That is
            refused when labels repeat on the board.
          enum: ["nesw", "udlr", "tiles"]
          x-default: nesw
        mover:
          description: Whose direction a letter gives.
          enum: ["blank", "tile"]
          x-default: blank
      allOf:
        - $ref: "#/components/schemas/MetricField"
    MoveFields:
      type: object
      properties:
        run_length:
          description: Write `EEES` as `E3S`.
          type: boolean
          x-default: false
      allOf:
        - $ref: "#/components/schemas/StyleFields"
    RouteFields:
      type: object
      properties:
        max_moves:
          description: Accept no longer solution.
          type: integer
          minimum: 0
        route:
          description: Add every board from the start to the end, up to 1,000,000 cells in all.
          type: boolean
          x-default: false
    Ignored:
      type: object
      properties:
        ignored:
          description: The titles and leading numbers that were dropped from a text, if any.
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
          description: A table that would have helped, and is not loaded.
          type: string
    Style:
      type: object
      required: ["notation", "mover", "metric"]
      properties:
        notation:
          description: As in the request.
          enum: ["nesw", "udlr", "tiles"]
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
          description: Add the values of the search's heuristics.
          type: boolean
          x-default: false
      allOf:
        - $ref: "#/components/schemas/BoardFields"
    ScatterReply:
      type: object
      required: ["scatter", "misplaced", "solvable", "board", "goal", "distances"]
      properties:
        scatter:
          description: The sum of the distances.
          type: integer
        misplaced:
          description: How many cells hold something else than the goal names, the blank's aside.
          type: integer
        solvable:
          description: Whether the goal can be reached.
          type: boolean
        heuristics:
          description: With `heuristics`. Each is a lower bound in the single-tile metric.
          type: object
          required: ["manhattan", "linear_conflict", "pattern_database"]
          properties:
            manhattan:
              description: The scatter.
              type: integer
            linear_conflict:
              description: >-
                That, plus two for each tile that must leave its own line to let others pass. Where
                the goal leaves room, it is the scatter.
              type: integer
            pattern_database:
              description: >-
                The highest over the table's partitions and reflections. Null when no table serves:
                for its size, for a goal that leaves room, or for an unsolvable board.
              type: ["integer", "null"]
        board:
          description: >-
            The board as it was read: numbers with 0 for the blank, or strings with `""`.
          $ref: "#/components/schemas/Rows"
        goal:
          description: The goal, written likewise, with `"?"` for a free cell.
          $ref: "#/components/schemas/Rows"
        distances:
          description: Of the tile on each cell; 0 for one that no named cell needs.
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
            `best`: the shortest found in the time, at once when proven. `optimal`: proven shortest
            or nothing. `staged`: row by row, immediate.
          enum: ["best", "optimal", "staged"]
          x-default: best
        time_limit_ms:
          description: >-
            From the request's arrival, queueing included: 1,000 by default, and 30,000 for
            `optimal` or with `max_nodes`. The staged answer is always finished.
          type: integer
          minimum: 0
          maximum: 60000
        max_nodes:
          description: >-
            A budget of work, passed by a few thousand nodes at most, or by the staged solution's
            steps. No clock or thread count then decides anything: one request, release and set of
            tables give the same `moves`. `time_limit_ms` is only a cap.
          type: integer
          minimum: 1
        moves:
          description: >-
            A solution in hand, spelled as for /verify. The answer is never longer, whatever the
            time limit. Moves that do not solve are `invalid_moves`, and mode `staged` takes none.
          $ref: "#/components/schemas/Moves"
        max_solutions:
          description: >-
            With `optimal`: list the first so many shortest solutions, alphabetically in the
            notation and mover, counts expanded. Tiles sort by their place in the goal.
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
          description: Its length.
          type: integer
        optimal:
          description: Whether it is proven shortest.
          type: boolean
        lower_bound:
          description: Proven; it equals `length` when optimal.
          type: integer
        saved:
          description: With `moves`, their length less this one.
          type: integer
        reached:
          description: If the goal leaves room, the final board.
          $ref: "#/components/schemas/Rows"
        solutions:
          description: >-
            With `max_solutions`; `moves` is the first. If time runs out, it is a beginning of the
            full list.
          type: array
          items:
            type: string
        complete:
          description: With `max_solutions`, whether it is proven that no more exist.
          type: boolean
        stages:
          description: In mode `staged`, the stretches of the solution.
          type: array
          items:
            type: object
            required: ["tiles", "moves"]
            properties:
              tiles:
                description: Those that it brings home for good, if the goal names them.
                $ref: "#/components/schemas/Labels"
              moves:
                description: Its part of the solution.
                type: string
        route:
          description: With `route`, the boards.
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
          description: Why, for a person.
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
          description: The labels of two tiles whose exchange mends it.
          $ref: "#/components/schemas/Labels"
      allOf:
        - $ref: "#/components/schemas/Effort"
    ExceedsMaxMoves:
      type: object
      required: ["status", "lower_bound"]
      properties:
        status:
          description: Proven to need more than `max_moves`.
          enum: ["exceeds_max_moves"]
        lower_bound:
          description: Proven; no solution is shorter.
          type: integer
      allOf:
        - $ref: "#/components/schemas/Effort"
    Undecided:
      type: object
      required: ["status", "lower_bound", "reason"]
      properties:
        status:
          description: Nothing acceptable was found, and nothing is proven beyond `lower_bound`.
          enum: ["undecided"]
        lower_bound:
          description: Proven; no solution is shorter.
          type: integer
        reason:
          description: Why, for a person.
          type: string
      allOf:
        - $ref: "#/components/schemas/Effort"
    Effort:
      type: object
      required: ["stats"]
      properties:
        repeatable:
          description: >-
            With `max_nodes`. False when the time limit, or a table still loading, changed the work.
          type: boolean
        stats:
          description: What the solve cost.
          type: object
          required: ["nodes", "elapsed_ms"]
          properties:
            nodes:
              description: Boards generated.
              type: integer
            elapsed_ms:
              description: From set-up to replay, without queueing.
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
            When `optimal`, first moves of shortest solutions. Otherwise the first of `moves`, if
            there is one.
          type: array
          items:
            type: object
            required: ["move", "tile", "from", "to"]
            properties:
              move:
                description: In the notation.
                type: string
              tile:
                description: The tile that slides.
                $ref: "#/components/schemas/Label"
              from:
                description: Its cell before.
                $ref: "#/components/schemas/Position"
              to:
                description: Its cell after.
                $ref: "#/components/schemas/Position"
              slide:
                description: >-
                  In the multi-tile metric, the whole slide that this step begins. When `optimal`,
                  following slides takes the fewest; following steps may not.
                type: object
                required: ["moves", "tile"]
                properties:
                  moves:
                    description: In the notation.
                    type: string
                  tile:
                    description: The tile to tap for it.
                    $ref: "#/components/schemas/Label"
        next_complete:
          description: Proven that no other move begins a shortest solution.
          type: boolean
    VerifyRequest:
      type: object
      required: ["moves"]
      properties:
        moves:
          description: >-
            NESW or UDLR in either case, with counts, spaces or commas; words such as `up`; or a
            list. Tile labels only with `notation: "tiles"`. Up to 10,000,000, counts expanded.
          $ref: "#/components/schemas/Moves"
        review:
          description: Also find where moves were lost.
          type: boolean
          x-default: false
        time_limit_ms:
          description: For the review.
          type: integer
          minimum: 0
          maximum: 60000
          x-default: 1000
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/MoveFields"
    VerifyReply:
      type: object
      required: ["legal", "solves", "length", "board"]
      properties:
        legal:
          description: Whether every move could be made.
          type: boolean
        solves:
          description: Whether they are legal and end at the goal.
          type: boolean
        length:
          description: Of the moves that were made.
          type: integer
        board:
          description: The board that they reach.
          $ref: "#/components/schemas/Rows"
        illegal_move:
          description: The move at which it stopped.
          type: object
          required: ["index", "move", "reason"]
          properties:
            index:
              description: From 0, counts expanded.
              type: integer
            move:
              description: In the notation.
              type: string
            reason:
              description: For a person.
              type: string
        solves_with_mover:
          description: The other `mover`, when the moves fail but would solve with it.
          enum: ["blank", "tile"]
        optimal_length:
          description: With `review`, of the starting board. Null if unproven or unsolvable.
          type: ["integer", "null"]
        excess:
          description: >-
            With `review`, the moves lost: `length`, plus any still needed, less `optimal_length`.
          type: ["integer", "null"]
        distances:
          description: With `review`, the moves left after each move; null where unproven.
          type: array
          items:
            type: ["integer", "null"]
        best_length:
          description: >-
            With `review`, when the moves solve, as are the next three, which need no proof: the
            length of the shortest solution found. It is never more than `length`.
          type: integer
        best_moves:
          description: That solution.
          type: string
        excess_at_least:
          description: "`length` less `best_length`."
          type: integer
        shortcuts:
          description: Stretches that can be made shorter. They are in order, and do not overlap.
          type: array
          items:
            type: object
            required: ["from", "to", "moves"]
            properties:
              from:
                description: The index of the first step to replace, from 0.
                type: integer
              to:
                description: The index after the last.
                type: integer
              moves:
                description: Fewer moves that reach the same board; none for a loop.
                type: string
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/Style"
        - $ref: "#/components/schemas/Shape"
    ScrambleRequest:
      type: object
      properties:
        count:
          description: How many boards, up to 1,000,000 cells in all.
          type: integer
          minimum: 1
          maximum: 1000
          x-default: 1
        seed:
          description: Up to 256 bytes; `42` is `"42"`. Random by default.
          type: ["string", "integer"]
        length:
          description: The boards' exact optimal length. Without it or `scatter`, they are uniform.
          type: integer
          minimum: 1
        scatter:
          description: >-
            In place of `length`, their exact scatter, which is a lower bound on the length and rises
            with it. It needs no search, and works on every size up to the mean of uniform boards.
          type: integer
          minimum: 1
        time_limit_ms:
          description: When it runs out, the list is partial.
          type: integer
          minimum: 0
          maximum: 60000
          x-default: 30000
        blank_home:
          description: Leave the blank in its goal cell.
          type: boolean
          x-default: false
        solvable:
          description: False deals unsolvable boards.
          type: boolean
          x-default: true
      allOf:
        - $ref: "#/components/schemas/GoalFields"
        - $ref: "#/components/schemas/MetricField"
    ScrambleReply:
      type: object
      required: ["status", "seed", "goal", "boards"]
      properties:
        status:
          description: Whether `count` boards were dealt.
          enum: ["complete", "partial"]
        reason:
          description: >-
            When partial, why: `the time ran out`, `no more such boards exist`, `no more such boards
            were found`, `this length is too long to be proven`, or what stopped the work.
          type: string
        advice:
          description: When a `length` or `scatter` is partial, the cause and what to ask instead.
          type: string
        seed:
          description: The one that was used.
          type: string
        goal:
          description: The boards' goal.
          $ref: "#/components/schemas/Rows"
        boards:
          description: In the order dealt.
          type: array
          items:
            type: object
            required: ["board"]
            properties:
              board:
                description: The board.
                $ref: "#/components/schemas/Rows"
              length:
                description: Its optimal length, if one was asked for.
                type: integer
              scatter:
                description: Its scatter, if one was asked for.
                type: integer
        metric:
          description: With `length`, as in the request.
          enum: ["single", "multi"]
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/Shape"
    MagicRequest:
      type: object
      required: ["target"]
      properties:
        target:
          description: Eight distinct labels, flat or as text. Two rows of four are read as pictured.
          $ref: "#/components/schemas/Spelling"
        start:
          description: The same. By default 1 to 8, read in `order`.
          $ref: "#/components/schemas/Spelling"
        order:
          description: How a flat board is read and written. A, B and C stay the same operations.
          enum: ["clockwise", "rows"]
          x-default: clockwise
        operations:
          description: >-
            Replaces A, B and C: up to 8, one letter each, given as what it makes of 1 to 8 in
            `order`, such as `{"A": [3,4,1,2,7,8,5,6]}`.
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
          description: With `route`, the boards, each flat in `order`.
          $ref: "#/components/schemas/Rows"
      allOf:
        - $ref: "#/components/schemas/MagicCheck"
    MagicUnsolved:
      type: object
      required: ["status"]
      properties:
        status:
          description: Only other operations can leave a target unsolvable.
          enum: ["exceeds_max_moves", "unsolvable"]
        lower_bound:
          description: When over `max_moves`, the number that is needed.
          type: integer
      allOf:
        - $ref: "#/components/schemas/MagicCheck"
    MagicCheck:
      type: object
      properties:
        check:
          description: With `moves`, the verdict on them.
          type: object
          required: ["solves", "optimal", "board"]
          properties:
            solves:
              description: Whether they reach the target.
              type: boolean
            optimal:
              description: Whether they do so by a shortest way.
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
          description: Colour the tiles by their distance from home, from green to red.
          type: boolean
          x-default: false
        moves:
          description: >-
            Up to 10,000 legal steps to play, spelled as for /verify. In the multi-tile metric a
            slide moves at once.
          $ref: "#/components/schemas/Moves"
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/MoveFields"
    RenderReply:
      type: object
      required: ["svg"]
      properties:
        svg:
          description: The picture.
          type: string
    BatchId:
      type: object
      properties:
        id:
          description: Any JSON of up to 1,024 bytes, which the reply repeats.
    BatchLines:
      description: Up to 100,000 items, sent one a line and not as an array.
      type: array
      items:
        allOf:
          - $ref: "#/components/schemas/BatchId"
          - $ref: "#/components/schemas/BatchLine"
    BatchLine:
      description: "`op` names a route, and the other fields are that route's."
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
      description: One item a line, and not an array.
      type: array
      items:
        allOf:
          - $ref: "#/components/schemas/BatchId"
          - $ref: "#/components/schemas/BatchReply"
    BatchReply:
      description: The reply of the line's route, or an `error`.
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
              description: Why the line was not answered.
              $ref: "#/components/schemas/Problem"
    Info:
      type: object
      required: ["version", "cpu", "limits", "tables"]
      properties:
        version:
          description: The release.
          type: string
        cpu:
          description: The vector instructions in use, which `TAQUIN_CPU` may cap.
          enum: ["portable", "avx2", "avx512"]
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
                description: As `taquin tables build` takes it.
                type: string
              purpose:
                description: What it serves.
                type: string
              default:
                description: Whether the server builds it unasked.
                type: boolean
              state:
                description: >-
                  `missing`: there is no file, or a bad one. `stored`: it is about to be loaded,
                  unless it does not fit in memory.
                enum: ["missing", "stored", "building", "ready"]
              progress:
                description: Of its build, from 0 to 1.
                type: number
              bytes:
                description: Its size, once it exists.
                type: integer
              in_memory_only:
                description: The folder could not take it.
                type: boolean
    Problem:
      type: object
      required: ["type", "status", "title", "detail", "code"]
      properties:
        type:
          description: The code after `urn:taquin:problem:`.
          type: string
        status:
          description: The HTTP status.
          type: integer
        title:
          description: The code, for a person.
          type: string
        detail:
          description: The cause, so that a person can mend it.
          type: string
        code:
          description: Stable. Each has one HTTP status.
          oneOf:
            - {const: invalid_json, x-status: 400, description: "The body is not the JSON that it starts as."}
            - {const: invalid_field, x-status: 400, description: "A field is unknown, repeated, missing, of the wrong type, or at odds with another."}
            - {const: invalid_board, x-status: 400, description: "The board or the goal cannot be read, or they do not match."}
            - {const: invalid_moves, x-status: 400, description: "The moves cannot be read, or are no solution where one is needed."}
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
            - {const: uri_too_long, x-status: 414, description: "From the proxy. The address is too long; use POST."}
            - {const: rate_limited, x-status: 429, description: "From the proxy. This client has sent too many requests."}
            - {const: headers_too_large, x-status: 431, description: "The request line and the headers are too long."}
            - {const: bad_gateway, x-status: 502, description: "From the proxy. No replica could take the request."}
            - {const: gateway_timeout, x-status: 504, description: "From the proxy. No replica answered in time."}
        field:
          description: The field at fault, if one is.
          type: string
