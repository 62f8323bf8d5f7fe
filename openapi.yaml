# The page draws its reference from this file with a small reader (src/web/yaml.js). Keep to block
# mappings, block lists, folded text (>-) and one-line JSON values; a test compares the readers.
openapi: 3.1.0
info:
  title: taquin
  version: 1.0.0
  summary: Scores and solves sliding-tile puzzles and the 2x4 magic board.
  description: >-
    Every puzzle route is a POST. A body that starts with `{` is a JSON request. Any other body is
    the board as text, with the other fields in the query string. Content-Type is not checked.

    Field names are exact, enumerated values match in any letter case, and `null` means absent. An
    unknown or repeated field, a wrong type, a value out of range, or a query string beside a JSON
    request is refused.

    An answer about a puzzle, "unsolvable" included, is HTTP 200. An error is an RFC 9457 problem.
    Positions are `[row, column]` from 0. The maxima given here are a server's defaults; `/info`
    has its own. Each reply has an `X-Request-Id`, which repeats the request's if that is up to 128
    visible ASCII characters.
  license:
    name: MIT
    identifier: MIT
paths:
  /scatter:
    post:
      operationId: scatter
      summary: Score a board
      description: >-
        The sum of every tile's Manhattan distance from its goal cell. The blank does not count.
        Unsolvable boards score too.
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
          description: The score.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScatterReply"
              example: {"scatter": 2, "misplaced": 2, "solvable": true, "width": 4, "height": 4, "board": [["A", "B", "C", "D"], ["E", "F", "G", "H"], ["I", "J", "K", "L"], ["M", "", "N", "O"]], "goal": [["A", "B", "C", "D"], ["E", "F", "G", "H"], ["I", "J", "K", "L"], ["M", "N", "O", ""]], "distances": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1]]}
        default:
          $ref: "#/components/responses/Problem"
  /solve:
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
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SolveReply"
              example: {"status": "solved", "moves": "EE", "length": 2, "optimal": true, "lower_bound": 2, "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3, "stats": {"nodes": 4, "elapsed_ms": 0.02}}
        default:
          $ref: "#/components/responses/Problem"
  /hint:
    post:
      operationId: hint
      summary: Find the next move
      description: >-
        Takes and returns what /solve does, and adds `next`. When the solution is not `optimal`,
        keep following `moves`: fresh unproven hints can go in circles.
      requestBody:
        $ref: "#/components/requestBodies/Solve"
      responses:
        "200":
          description: The answer, with its first moves.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HintReply"
              example: {"status": "solved", "moves": "EE", "length": 2, "optimal": true, "lower_bound": 2, "next": [{"move": "E", "tile": 7, "from": [2, 1], "to": [2, 0]}], "next_complete": true, "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3, "stats": {"nodes": 4, "elapsed_ms": 0.02}}
        default:
          $ref: "#/components/responses/Problem"
  /verify:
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
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/VerifyReply"
              example: {"legal": true, "solves": true, "length": 2, "board": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "optimal_length": 2, "excess": 0, "distances": [1, 0], "notation": "nesw", "mover": "blank", "metric": "single", "width": 3, "height": 3}
        default:
          $ref: "#/components/responses/Problem"
  /scramble:
    post:
      operationId: scramble
      summary: Deal boards
      description: >-
        Boards are distinct, and never the goal. The same request and seed give the same boards on
        every machine and in every release. A partial list is the beginning of the complete one.
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ScrambleRequest"
            example: {"width": 3, "length": 31, "seed": 42}
      responses:
        "200":
          description: The boards.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ScrambleReply"
              example: {"status": "complete", "seed": "42", "width": 3, "height": 3, "goal": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "metric": "single", "boards": [{"board": [[6, 4, 7], [8, 5, 0], [3, 2, 1]], "length": 31}]}
        default:
          $ref: "#/components/responses/Problem"
  /magic-board:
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
          description: The answer.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MagicReply"
              example: {"status": "solved", "length": 7, "moves": "BCABCCB"}
        default:
          $ref: "#/components/responses/Problem"
  /batch:
    post:
      operationId: batch
      summary: Run many requests
      description: >-
        JSON Lines in and out, in the input's order, streamed as they finish. A bad line spoils no
        other. A line's time limit starts when its work does. Fewer lines than `X-Batch-Count` mean
        that the stream was cut.
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema:
              $ref: "#/components/schemas/BatchLine"
            example: {"op": "magic-board", "id": 1, "target": "26845731"}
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
                $ref: "#/components/schemas/BatchReply"
              example: {"id": 1, "status": "solved", "length": 7, "moves": "BCABCCB"}
        default:
          $ref: "#/components/responses/Problem"
  /healthz:
    get:
      operationId: healthz
      summary: Whether the server is alive
      responses:
        "200":
          $ref: "#/components/responses/Status"
  /readyz:
    get:
      operationId: readyz
      summary: Whether the server is ready
      description: 503 until the default tables are loaded, and from SIGTERM on.
      responses:
        "200":
          $ref: "#/components/responses/Status"
        default:
          $ref: "#/components/responses/Problem"
  /info:
    get:
      operationId: info
      summary: Version, limits and tables
      responses:
        "200":
          description: The server's state.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Info"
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
components:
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
    Problem:
      description: A refusal or a failure. A 503 has Retry-After, and a 405 has Allow.
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          example: {"status": 400, "title": "Invalid field", "detail": "unknown field 'gaol'; did you mean 'goal'?", "code": "invalid_field", "field": "gaol"}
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
            board. Named goals put the tiles in ascending order.
          $ref: "#/components/schemas/Spelling"
          default: blank-last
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
          default: single
    StyleFields:
      type: object
      properties:
        notation:
          description: >-
            Letters, or `tiles`: the labels of the tiles to slide, separated by spaces.
          enum: ["nesw", "udlr", "tiles"]
          default: nesw
        mover:
          description: Whose direction a letter gives.
          enum: ["blank", "tile"]
          default: blank
      allOf:
        - $ref: "#/components/schemas/MetricField"
    MoveFields:
      type: object
      properties:
        run_length:
          description: Write `EEES` as `E3S`.
          type: boolean
          default: false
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
          default: false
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
    ScatterRequest:
      allOf:
        - $ref: "#/components/schemas/BoardFields"
      unevaluatedProperties: false
    ScatterReply:
      type: object
      required: ["scatter", "misplaced", "solvable", "board", "goal", "distances"]
      properties:
        scatter:
          description: The sum of the distances.
          type: integer
        misplaced:
          description: How many tiles are not at home.
          type: integer
        solvable:
          description: Whether the goal can be reached.
          type: boolean
        board:
          description: >-
            The board as it was read: numbers with 0 for the blank, or strings with `""`.
          $ref: "#/components/schemas/Rows"
        goal:
          description: The goal, written likewise.
          $ref: "#/components/schemas/Rows"
        distances:
          description: Of the tile on each cell.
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
          default: best
        time_limit_ms:
          description: >-
            From the request's arrival, queueing included: 1,000 by default, and 30,000 for
            `optimal`. The staged answer is always finished.
          type: integer
          minimum: 0
          maximum: 60000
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
      unevaluatedProperties: false
    SolveReply:
      type: object
      required: ["status", "notation", "mover", "metric", "stats"]
      properties:
        status:
          description: >-
            `exceeds_max_moves` is proven. `undecided`: nothing acceptable was found, and nothing
            is proven beyond `lower_bound`.
          enum: ["solved", "unsolvable", "exceeds_max_moves", "undecided"]
        moves:
          description: When solved, the solution.
          type: string
        length:
          description: When solved, its length.
          type: integer
        optimal:
          description: When solved, whether it is proven shortest.
          type: boolean
        lower_bound:
          description: Unless unsolvable. Proven; it equals `length` when optimal.
          type: integer
        reason:
          description: Why it is unsolvable or undecided.
          type: string
        goal:
          description: When unsolvable, the goal that was used.
          $ref: "#/components/schemas/Rows"
        reachable_goals:
          description: When unsolvable, the named goals that the board can reach.
          type: array
          items:
            type: string
        swap:
          description: When unsolvable, the labels of two tiles whose exchange mends it.
          $ref: "#/components/schemas/Labels"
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
                description: Those that it brings home for good.
                $ref: "#/components/schemas/Labels"
              moves:
                description: Its part of the solution.
                type: string
        route:
          description: With `route`, the boards.
          type: array
          items:
            $ref: "#/components/schemas/Rows"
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
        - $ref: "#/components/schemas/StyleFields"
        - $ref: "#/components/schemas/Shape"
    HintReply:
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
        next_complete:
          description: Proven that no other move begins a shortest solution.
          type: boolean
      allOf:
        - $ref: "#/components/schemas/SolveReply"
    VerifyRequest:
      type: object
      required: ["moves"]
      properties:
        moves:
          description: >-
            NESW or UDLR in either case, with counts, spaces or commas; words such as `up`; or a
            list. Tile labels only with `notation: "tiles"`. Up to 10,000,000, counts expanded.
          type: ["string", "array"]
        review:
          description: Also find where moves were lost.
          type: boolean
          default: false
        time_limit_ms:
          description: For the review.
          type: integer
          minimum: 0
          maximum: 60000
          default: 1000
      allOf:
        - $ref: "#/components/schemas/BoardFields"
        - $ref: "#/components/schemas/MoveFields"
      unevaluatedProperties: false
    VerifyReply:
      type: object
      required: ["legal", "solves", "length", "board", "notation", "mover", "metric"]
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
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/StyleFields"
        - $ref: "#/components/schemas/Shape"
    ScrambleRequest:
      type: object
      properties:
        count:
          description: How many boards, up to 1,000,000 cells in all.
          type: integer
          minimum: 1
          maximum: 1000
          default: 1
        seed:
          description: Up to 256 bytes; `42` is `"42"`. Random by default.
          type: ["string", "integer"]
        length:
          description: The boards' exact optimal length. Without it, they are uniform.
          type: integer
          minimum: 1
        time_limit_ms:
          description: When it runs out, the list is partial.
          type: integer
          minimum: 0
          maximum: 60000
          default: 30000
        blank_home:
          description: Leave the blank in its goal cell.
          type: boolean
          default: false
        solvable:
          description: False deals unsolvable boards.
          type: boolean
          default: true
      allOf:
        - $ref: "#/components/schemas/GoalFields"
        - $ref: "#/components/schemas/MetricField"
      unevaluatedProperties: false
    ScrambleReply:
      type: object
      required: ["status", "seed", "goal", "boards"]
      properties:
        status:
          description: Whether `count` boards were dealt.
          enum: ["complete", "partial"]
        reason:
          description: When partial, why.
          enum: ["the time ran out", "no more such boards exist"]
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
      allOf:
        - $ref: "#/components/schemas/MissingTable"
        - $ref: "#/components/schemas/MetricField"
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
          default: clockwise
        operations:
          description: >-
            Replaces A, B and C: up to 8, one letter each, given as what it makes of 1 to 8 in
            `order`, such as `{"A": [3,4,1,2,7,8,5,6]}`.
          type: object
        moves:
          description: A sequence of letters to check.
          type: ["string", "array"]
      allOf:
        - $ref: "#/components/schemas/RouteFields"
      unevaluatedProperties: false
    MagicReply:
      type: object
      required: ["status"]
      properties:
        status:
          description: Only other operations can leave a target unsolvable.
          enum: ["solved", "exceeds_max_moves", "unsolvable"]
        length:
          description: When solved, the number of operations.
          type: integer
        moves:
          description: When solved, their letters.
          type: string
        lower_bound:
          description: When over `max_moves`, the number that is needed.
          type: integer
        route:
          description: With `route`, the boards, each flat in `order`.
          $ref: "#/components/schemas/Rows"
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
    BatchLine:
      description: One line; its other fields are those of its route. Up to 100,000 lines.
      type: object
      required: ["op"]
      properties:
        op:
          description: The route's name.
          enum: ["scatter", "solve", "hint", "verify", "scramble", "magic-board"]
        id:
          description: Any JSON of up to 1,024 bytes, which the reply repeats.
    BatchReply:
      description: One line; unless it has `error`, its other fields are its route's reply.
      type: object
      properties:
        id:
          description: The line's.
        error:
          description: Why the line was not answered.
          $ref: "#/components/schemas/Problem"
    Info:
      type: object
      required: ["version", "limits", "tables"]
      properties:
        version:
          description: The release.
          type: string
        limits:
          description: The settings that bound requests, by name.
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
                description: A stored one is about to be loaded.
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
      required: ["status", "title", "detail", "code"]
      properties:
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
          description: >-
            Stable. The first five are 400; then 404, 405 and 413; two that are 503, and two 500.
          enum: ["invalid_json", "invalid_field", "invalid_board", "invalid_moves", "limit_exceeded", "not_found", "method_not_allowed", "body_too_large", "overloaded", "shutting_down", "internal", "out_of_memory"]
        field:
          description: The field at fault, if one is.
          type: string
