/* Files that hold more than boards: goals, sizes, numbers, columns, comments and prose. */
#include "taquin.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An outcome lists a text's records, with "; " between them:
 *     ROWS             a board whose goal is blank-last
 *     ROWS > ROWS      a board and any other goal
 *     [START > ]TARGET a magic board, clockwise; the start is left out when it is 12345678
 *     !word            a refusal whose message holds the word, which may be empty */
struct file {
    const char *text, *outcome;
    const char *goal, *blank, *column;
    int width;
    bool pairs, magic, stream;
    bool drops;      /* something is dropped, and so must be reported */
    bool may_refuse; /* any refusals will do instead, if no board is read */
};

#define FILE_OF(text_, ...)                                                                        \
    { .text = text_, .outcome = __VA_ARGS__ }

#define A "1 3 4/8 2 0/7 6 5"
#define A_GRID "1 3 4\n8 2 0\n7 6 5\n"
#define A_FLAT "1 3 4 8 2 0 7 6 5"
#define A_CSV "1,3,4,8,2,0,7,6,5"
#define B "4 1 3/7 2 6/0 5 8"
#define B_GRID "4 1 3\n7 2 6\n0 5 8\n"
#define B_FLAT "4 1 3 7 2 6 0 5 8"
#define B_CSV "4,1,3,7,2,6,0,5,8"
#define C "2 8 3/1 6 4/7 5 0"
#define C_GRID "2 8 3\n1 6 4\n7 5 0\n"
#define C_FLAT "2 8 3 1 6 4 7 5 0"
#define SNAIL "1 2 3/8 0 4/7 6 5"
#define SNAIL_GRID "1 2 3\n8 0 4\n7 6 5\n"
#define SNAIL_FLAT "1 2 3 8 0 4 7 6 5"
#define FIRST "0 1 2/3 4 5/6 7 8"
#define FIRST_GRID "0 1 2\n3 4 5\n6 7 8\n"
#define FIRST_FLAT "0 1 2 3 4 5 6 7 8"
#define K "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"
#define K_GRID "14 13 15 7\n11 12 9 5\n6 0 2 1\n4 8 10 3\n"
#define K_FLAT "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"
#define L "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6"
#define L_FLAT "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"
#define WIDE "5 1 2 3/0 6 7 4"
#define WIDE_GRID "5 1 2 3\n0 6 7 4\n"
#define WIDE_FLAT "5 1 2 3 0 6 7 4"
#define TALL "5 1/2 3/0 6/7 4"
#define BOM "\xef\xbb\xbf"

static const struct file FILES[] = {
    /* Start and goal. */
    FILE_OF("**Start:**\n" C_GRID "**Goal:**\n" SNAIL_GRID, C " > " SNAIL),
    FILE_OF(C " # goal: snail\n", "!"),
    FILE_OF("id,start,final\n1," C "," SNAIL "\n", C " > " SNAIL, .column = "start"),
    FILE_OF("Initial state:\n" C_GRID "Goal state:\n" SNAIL_GRID, C " > " SNAIL),
    FILE_OF("TARGET\n" SNAIL_GRID "\nSTART\n" C_GRID, C " > " SNAIL),
    FILE_OF(B_GRID "\ngoal\n" FIRST_GRID, B " > " FIRST),
    FILE_OF("start: 413726058\r\ngoal: 012345678\r\n", B " > " FIRST),
    FILE_OF("start = [" B_CSV "]\ngoal = [0,1,2,3,4,5,6,7,8]\n", B " > " FIRST),
    FILE_OF("goal_state = [[1, 2, 3],\n  [8, 0, 4],\n  [7, 6, 5]]\n"
            "initial_state = [[2, 8, 3],\n  [1, 6, 4],\n  [7, 5, 0]]\n",
            C " > " SNAIL),
    FILE_OF("int[][] start = {{2,8,3},{1,6,4},{7,5,0}};\n"
            "int[][] goal = {{1,2,3},{8,0,4},{7,6,5}};\n",
            C " > " SNAIL, .may_refuse = true),
    FILE_OF("Start: " C " Goal: " SNAIL "\n", C " > " SNAIL, .may_refuse = true),
    FILE_OF("Start     Goal\n2 8 3     1 2 3\n1 6 4     8 0 4\n7 5 0     7 6 5\n", "!title"),
    FILE_OF("Goal      Start\n1 2 3     2 8 3\n8 0 4     1 6 4\n7 6 5     7 5 0\n", "!title"),
    FILE_OF("# goal\n" SNAIL_GRID "# start\n" C_GRID, C " > " SNAIL, .may_refuse = true),
    FILE_OF(B_GRID "Goal: blank-first\n", B " > " FIRST),
    FILE_OF("Target: snail\n" A_FLAT "\n" B_FLAT "\n", A " > " SNAIL "; " B " > " SNAIL),
    FILE_OF("Goal:\n" FIRST_GRID "\n" A_GRID "\n" B_GRID, A " > " FIRST "; " B " > " FIRST),
    FILE_OF("Start: " A "\nGoal: " SNAIL "\nStart: " B "\nGoal: " FIRST "\n",
            A " > " SNAIL "; " B " > " FIRST),
    FILE_OF("Goal: " SNAIL "\nStart: " A "\nGoal: " FIRST "\nStart: " B "\n",
            A " > " SNAIL "; " B " > " FIRST),
    FILE_OF("Start: " A "\nGoal: " SNAIL "\nStart: " B "\n", "!no goal"),
    FILE_OF("Start:\n" B_GRID "Goal:\n1 2 3\n4 5 6\n7 8 0\n", B),
    FILE_OF("Goal:\n" SNAIL_GRID, SNAIL),
    FILE_OF("start: cat dog/_ owl\ngoal: dog owl/cat _\n", "cat dog/_ owl > dog owl/cat _"),
    FILE_OF("Start:\n1 2\n_ 3\nsky sea\nGoal:\n1 2\n3 _\nsea sky\n",
            "1 2/_ 3/sky sea > 1 2/3 _/sea sky"),
    FILE_OF("Goal\ndog sky\nfish sun\nlake _\n\nStart\nsky dog\nfish sun\n_ lake\nGood luck to you "
            "all.\n",
            "sky dog/fish sun/_ lake > dog sky/fish sun/lake _"),
    FILE_OF("Start:\n1 2\n_ 3\nsky sea\nGoal:\n1 2\n3 _\nsky sea\n", "!state the size"),
    FILE_OF("Start:\n1 2\n_ 3\nsky sea\nGoal:\n1 2\n3 _\nsea sky\nHave some fun\n",
            "1 2/_ 3/sky sea > 1 2/3 _/sea sky", .drops = true),
    FILE_OF("Start:\n1 2\n_ 3\nsky sea\nGood luck.\nGoal:\n1 2\n3 _\nsea sky\nThanks\n", "!cells"),
    FILE_OF("Start:\n" C_GRID "Manhattan distance 4\nGoal:\n" SNAIL_GRID "Manhattan distance 4\n",
            "!state the size"),
    FILE_OF("Start:\nsolve this one\n" C_GRID "Goal:\n" SNAIL_GRID "solve this one\n",
            "!state the size"),
    FILE_OF("Start 2x3:\n1 2\n_ 3\nsky sea\nGoal:\n1 2\n3 _\nsky sea\n",
            "1 2/_ 3/sky sea > 1 2/3 _/sky sea"),
    FILE_OF("Start:\nc1 c2 c3\n" C_GRID "Goal:\nc1 c2 c3\n" SNAIL_GRID, "!state the size"),
    FILE_OF("Start 3x3:\nc1 c2 c3\n" C_GRID "Goal:\nc1 c2 c3\n" SNAIL_GRID, "!size"),
    FILE_OF("Start:\n" C_GRID "\npress any key\nGoal:\n" SNAIL_GRID "\npress any key\n",
            C " > " SNAIL, .drops = true),
    FILE_OF("Start:\n" C_GRID "solve this one\nGoal:\n" SNAIL_GRID "have some fun\n", "!fun"),
    FILE_OF("goal: snail\n" C_GRID, C " > " SNAIL, .goal = SNAIL),
    FILE_OF(C_GRID "Goal:\n" SNAIL_GRID, C " > " SNAIL, .goal = "snail"),
    FILE_OF(C_GRID "Goal:\n" SNAIL_GRID, "!goal", .goal = "blank-last"),
    FILE_OF("goal: snail\n" C_GRID, "!goal", .goal = FIRST),
    FILE_OF("goal: zigzag\n" C_GRID, "!goal"),
    FILE_OF("Start:\n" C_GRID "Goal:\n1 2 3\n8 0 4\n7 6 6\n", "!goal"),
    FILE_OF("Start:\n" C_GRID "Goal:\n" K_GRID, "!goal"),
    FILE_OF("The goal is to use as few moves as you can.\n" A_GRID "\n" B_GRID, "!--goal"),
    FILE_OF("Slide the tiles to reach the goal\n" A_GRID "\n" B_GRID, "!--goal"),
    FILE_OF("Enter the start matrix\n\n" C_GRID "\nEnter the goal matrix\n\n" SNAIL_GRID,
            "!--pairs"),
    FILE_OF("Initial\n" C_GRID "Final\n" SNAIL_GRID, C " > " SNAIL),
    FILE_OF("From: " C "\nTo: " SNAIL "\n", C " > " SNAIL),
    FILE_OF("src = [" B_CSV "]\ndest = [0,1,2,3,4,5,6,7,8]\n", B " > " FIRST),
    FILE_OF("int initial[N][N] =\n{" B_CSV "};\nint final[N][N] =\n{0,1,2,3,4,5,6,7,8};\n",
            B " > " FIRST),
    FILE_OF("goal([0,1,2,3,4,5,6,7,8]).\nstart([" B_CSV "]).\n", B " > " FIRST),
    FILE_OF("GOALSTATE = 123804765\nSTARTSTATE = 283164750\n", C " > " SNAIL),
    FILE_OF("Puzzle:\n" C_GRID "Solved state:\n" SNAIL_GRID, C " > " SNAIL),
    FILE_OF(C_GRID "Goal state (5 moves away):\n" SNAIL_GRID, "!Goal:"),
    FILE_OF("Start\n" A_GRID "End\nStart\n" B_GRID "End\n", "!no goal"),
    FILE_OF("Start\n" A_GRID "Final level\n" B_GRID, "!no goal"),
    FILE_OF("Goal: 12380476\n" C_GRID, "!goal"),
    FILE_OF(C_GRID "Goal: 1238O4765\n", "!goal"),
    FILE_OF("Goal: snail\n" C_GRID "Goal: blank-first\n", "!second goal"),

    /* Untitled pairs. */
    FILE_OF(C_GRID "\n" SNAIL_GRID, C "; " SNAIL),
    FILE_OF(C_GRID SNAIL_GRID, C " > " SNAIL, .pairs = true),
    FILE_OF("283164750 123804765\n", C " > " SNAIL, .pairs = true),
    FILE_OF(C_FLAT " " SNAIL_FLAT "\n", C " > " SNAIL, .pairs = true, .may_refuse = true),
    FILE_OF("2\n28316475X\n1238X4765\n413726X58\nX12345678\n", C " > " SNAIL "; " B " > " FIRST,
            .pairs = true, .drops = true),
    FILE_OF(C_FLAT "\n" SNAIL_FLAT "\n" B_FLAT "\n", "!pair", .pairs = true),
    FILE_OF("1 1 3 4 5 6 7 8 0\n" SNAIL_FLAT "\n" B_FLAT "\n" FIRST_FLAT "\n", "!; " B " > " FIRST,
            .pairs = true),
    FILE_OF(C_FLAT "\n" SNAIL_FLAT "\n", "!goal", .pairs = true, .goal = "blank-first"),
    FILE_OF("2 8 3 1 6\n4 7 5 0 1 2 3\n8 0 4 7 6 5\n", C " > " SNAIL, .pairs = true, .stream = true,
            .width = 3),

    /* A number on a line of its own. */
    FILE_OF("3\n 4  1  3\n 7  2  6\n 0  5  8\n\n", B),
    FILE_OF("# This puzzle is solvable\n3\n4 1 3 # top\n7 2 6\n0 5 8\n", B),
    FILE_OF("1\n" B_GRID, B, .drops = true),
    FILE_OF("8\n" B_GRID, B),
    FILE_OF("9\n" B_FLAT "\n", B),
    FILE_OF("15\n" K_FLAT "\n", K),
    FILE_OF("2\n" WIDE_GRID, WIDE),
    FILE_OF("2\n" K_FLAT "\n" L_FLAT "\n", K "; " L, .drops = true),
    FILE_OF("2\n3\n" A_GRID "4\n" K_GRID, A "; " K, .drops = true),
    FILE_OF("1\n" A_GRID "2\n" B_GRID "3\n" C_GRID, A "; " B "; " C, .drops = true),
    FILE_OF("2\n" K_GRID L_FLAT "\n", K "; " L, .stream = true, .drops = true),
    FILE_OF("7\n" B_GRID, "!size"),
    FILE_OF("4\n" B_GRID, "!size"),
    FILE_OF("4\n1 2 3 4\n5 6 7 8\n9 10 12 11\n", "!size"),
    FILE_OF("3\n4 1 3\n7 2 6\n", "!"),

    /* Columns beside the board. */
    FILE_OF("1 " K_FLAT " 57 276361933\n2 " L_FLAT " 55 15300442\n", K "; " L, .drops = true),
    FILE_OF("1. " K_FLAT " 57 276,361,933\n2. " L_FLAT " 55 15,300,442\n", K "; " L,
            .may_refuse = true),
    FILE_OF("15 " K_FLAT "\n16 " L_FLAT "\n17 " K_FLAT "\n", K "; " L "; " K, .drops = true),
    FILE_OF("0 " A_FLAT "\n1 " B_FLAT "\n2 " C_FLAT "\n", A "; " B "; " C, .drops = true),
    FILE_OF("7 " A_FLAT "\n8 " B_FLAT "\n9 " C_FLAT "\n", A "; " B "; " C, .drops = true),
    FILE_OF("5 " A_FLAT "\n6 " B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF("1) " A_FLAT "\n2) " B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF("Case 1: " A_FLAT "\nCase 2: " B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF(A_FLAT " 1\n" B_FLAT " 6\n" C_FLAT " 2\n", A "; " B "; " C, .drops = true),
    FILE_OF(A_FLAT " 9\n" B_FLAT " 6\n", A "; " B, .drops = true),
    FILE_OF("1 " A_FLAT " 1 3\n2 " B_FLAT " 6 40\n", A "; " B, .drops = true),
    FILE_OF("134820765 17\n413726058 6\n", A "; " B, .drops = true),
    FILE_OF("1 " A_FLAT "\n2 4 1 3 7 6 0 5 8\n3 " C_FLAT "\n", A "; !; " C),
    FILE_OF(A_FLAT " 17\n4 1 3 7 2 0 5 8 6\n" C_FLAT " 21\n", A "; !; " C),
    FILE_OF(B_FLAT " 4\n", "!"),
    FILE_OF("8 " B_FLAT "\n", "!"),
    FILE_OF("9 " C_FLAT "\n", "!"),
    FILE_OF("9 " C_FLAT "\n", "9 2 8 3 1/6 4 7 5 0", .width = 5),
    FILE_OF(B_FLAT " 26\n", B, .drops = true),
    FILE_OF("283164750 123804765\n", "!"),
    FILE_OF("283164750 " SNAIL_FLAT "\n", "!"),
    FILE_OF("283164750\n" SNAIL_GRID, C "; " SNAIL, .may_refuse = true),
    FILE_OF("{" B_CSV "}, // 4\n{" A_CSV "}, //1\n", B "; " A),
    FILE_OF(B_FLAT " // 9 10 11 12 13 14 15\n", B),
    FILE_OF("// 6 moves\n{{4, 1, 3}, // row 0\n {7, 2, 6}, // row 1\n {0, 5, 8}};\n", B),
    FILE_OF("{" A_CSV "},\n// {" B_CSV "},\n", A),
    FILE_OF("int tiles[9] = {" B_CSV "};\n", B, .drops = true),

    /* A stated size. */
    FILE_OF("4x2\n" WIDE_FLAT "\n", WIDE),
    FILE_OF("2x4\n" WIDE_FLAT "\n", TALL),
    FILE_OF("2 × 4\n" WIDE_FLAT "\n", TALL),
    FILE_OF("Size: 2x8\n" K_FLAT "\n", "14 13/15 7/11 12/9 5/6 0/2 1/4 8/10 3"),
    FILE_OF("4x2\n" WIDE_FLAT "\n1 2 3 4 5 6 0 7\n", WIDE "; 1 2 3 4/5 6 0 7"),
    FILE_OF("4x2:5,1,2,3,0,6,7,4\n2x4:5,1,2,3,0,6,7,4\n3x3:" B_CSV "\n", WIDE "; " TALL "; " B),
    FILE_OF("4 2\n" WIDE_FLAT "\n", WIDE),
    FILE_OF("4 4\r\n" K_GRID, K),
    FILE_OF("2 4\n" WIDE_GRID, WIDE),
    FILE_OF("2x4\n" WIDE_GRID, WIDE),
    FILE_OF("2 2\n3 1\n0 2\n", "3 1/0 2"),
    FILE_OF("4 5\n3 1\n0 2\n", "4 5/3 1/0 2"),
    FILE_OF("2 4\n7 0\n6 1\n2 3\n4 5\n2 4\n3 0\n5 6\n4 2\n1 7\n", "!rows"),
    FILE_OF("8x2\n" K_GRID, "!size"),
    FILE_OF("3 3\n4 1 3\n5 2 6\n", "!size"),
    FILE_OF("4x4:" B_CSV "\n", "!"),
    FILE_OF("3x3\n" K_FLAT "\n", "!"),
    FILE_OF("4x2\n" WIDE_FLAT "\n", "!", .width = 2),
    FILE_OF("4x2\n" WIDE_FLAT "\ngoal: blank-first\n", WIDE " > 0 1 2 3/4 5 6 7"),

    /* A # that could be a cell. */
    FILE_OF("4 1 3\n5 2 6\n# 8 7\n", "!#"),
    FILE_OF("# 8 7\n4 1 3\n5 2 6\n", "!#"),
    FILE_OF("4 1 3\n# 8 7\n5 2 6\n", "!#"),
    FILE_OF("4,1,3\n5,2,6\n#REF!,8,7\n", "!"),
    FILE_OF("4;1;3\n5;2;6\n#N/A;#N/A;#N/A\n", "!"),
    FILE_OF("413\n526\n#87\n", "!"),
    FILE_OF("4 1 3 2 # 5 6 7 8\n", "!"),
    FILE_OF("4 1 3\n7 2 6\n# 5 8\n", B, .blank = "#"),
    FILE_OF("#12345678\n413726#58\n", FIRST "; " B, .blank = "#"),
    FILE_OF("# made by hand on a rainy day\n1 3 4\n8 2 #\n7 6 5\n", A, .blank = "#"),
    FILE_OF(B_GRID "# takes 6 moves or so\n", B),
    FILE_OF(B_FLAT " # 4\n", B),

    /* Tables and JSON. */
    FILE_OF(BOM "name,state,depth\r\neasy,413726058,6\r\nhard,012345678,22\r\n", B "; " FIRST,
            .drops = true),
    FILE_OF("id\tpuzzle\tcost\n7\t" A_FLAT "\t1\n3\t" B_FLAT "\t6\n", A "; " B, .drops = true),
    FILE_OF(BOM "Nr;Brett;Zeit\r\n1;" A_CSV ";0,5\r\n2;" B_CSV ";1,25\r\n", A "; " B,
            .drops = true),
    FILE_OF(",board\n0,\"(" A_CSV ")\"\n1,\"(" B_CSV ")\"\n", A "; " B, .drops = true),
    FILE_OF(",0,1,2,3,4,5,6,7,8\n0," A_CSV "\n1," B_CSV "\n", A "; " B, .may_refuse = true),
    FILE_OF("id,c0,c1,c2,c3,c4,c5,c6,c7,c8,moves\n5," A_CSV ",1\n6," B_CSV ",4\n", A "; " B,
            .drops = true),
    FILE_OF("a,b,c,d,e,f,g,h,i\n" B_CSV "\n", B),
    FILE_OF("| # | Board | Moves |\n|---|:---:|--:|\n| 1 | " A " | 17 |\n| 2 | " B " | 6 |\n",
            A "; " B, .drops = true),
    FILE_OF("board,note\n" B_FLAT ",\"short, and \"\"easy\"\"\"\n", B, .drops = true),
    FILE_OF("id,board\n1," A_FLAT "\n2,\n3," B_FLAT "\n", A "; !; " B),
    FILE_OF("start,goal\n283164750,123804765\n413726058,012345678\n",
            C " > " SNAIL "; " B " > " FIRST),
    FILE_OF("target,board\nsnail," C_FLAT "\n", C " > " SNAIL),
    FILE_OF("board,goal\n283164750,123804765\n", "!goal", .goal = "blank-first"),
    FILE_OF("board,goal state\n283164750,snail\n", C " > " SNAIL),
    FILE_OF("board,goal_state\n283164750,12380476\n", "!goal"),
    FILE_OF("board,note\n134820765,'tis easy\n413726058,'twas hard\n", A "; " B, .drops = true),
    FILE_OF("width,height,board\n4,2," WIDE_FLAT "\n2,4," WIDE_FLAT "\n", WIDE "; " TALL),
    FILE_OF("left,right\n134820765,413726058\n", "!column"),
    FILE_OF("left,right\n134820765,413726058\n", B, .column = "right", .drops = true),
    FILE_OF("id,board\n1,413726058\n", "!column", .column = "state"),
    FILE_OF("{{4,1,3},{7,2,6},{0,5,8}}", B),
    FILE_OF("[\n  [" A_CSV "],\n  [" B_CSV "]\n]\n", A "; " B),
    FILE_OF("[[[1,3,4],[8,2,0],[7,6,5]],[[4,1,3],[7,2,6],[0,5,8]]]", A "; " B),
    FILE_OF("[\"134820765\", \"413726058\"]", A "; " B),
    FILE_OF("[[5,1,2,3],[0,6,7,4]]", WIDE),

    /* Decoration and prose. */
    FILE_OF("4  1  3\n7  2  6\n[] 5  8\n", B),
    FILE_OF("4-1-3-7-2-6-0-5-8\n", B),
    FILE_OF("14-13-15-7\n11-12-9-5\n6-0-2-1\n4-8-10-3\n", K),
    FILE_OF("4 1 3\n7 2 6\n- 5 8\n", B),
    FILE_OF("4,1,3\n7,2,6\n-1,5,8\n", B),
    FILE_OF(B_GRID "Solved in 6 moves and 0.02 seconds.\n", B, .drops = true),
    FILE_OF("Minimum number of moves = 6\n3\n" B_GRID "\n3\n" A_GRID, B "; " A, .drops = true),
    FILE_OF(A_FLAT "\nThe next one is much easier.\n" B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF(A_FLAT "\nTBD\n" B_FLAT "\n", A "; !; " B),
    FILE_OF(A_FLAT "\nHard\n" B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF("4 1 3\n5 2 6\n7 8 O\n", "!"),

    /* Only inert text is dropped, and a reading that drops nothing wins. */
    FILE_OF("5 1 2\n0 4 3\n6 7 8   <- here\n", "!row 3"),
    FILE_OF("512\n043\n678 is the last\n", "!line 3"),
    FILE_OF(A_FLAT " h=3\n" B_FLAT " (easy)\n" C_FLAT ": 5\n", A "; " B "; " C, .drops = true),
    FILE_OF(A_FLAT " -> " SNAIL_FLAT "\n", "!--pairs"),
    FILE_OF(A_FLAT " -> " SNAIL_FLAT "\n", A " > " SNAIL, .pairs = true),
    FILE_OF("Time: 3.12\nNodes: 1023\n" B_GRID, B, .drops = true),
    FILE_OF("SALT\nMINE\nOK._\n", "S A L T/M I N E/O K . _ > S A L T/M I N E/O K _ .",
            .goal = "SALT\nMINE\nOK_.", .blank = "_"),
    FILE_OF("# one\nTOTS\nPAL_\n", "T O T S/P A L _ > S T O T/_ P A L",
            .goal = "# two\nSTOT\n_PAL"),
    FILE_OF("Level #7: " A_FLAT "\n#8: " B_FLAT "\n", A "; " B, .drops = true),
    FILE_OF("题目：134820765\n", A, .drops = true),
    FILE_OF("  A B C\n1 4 1 3\n2 7 2 6\n3 0 5 8\n", B, .drops = true),
    FILE_OF("1 2 3 4\n5 6 7 7\n\n" WIDE_GRID, "!twice; " WIDE),
    FILE_OF("1 2\n3 4\n5 5\n7 0\n\n" WIDE_GRID, "!twice; " WIDE),
    FILE_OF(A_GRID "4 1 3\n7 2 6\n", "!twice"),
    FILE_OF(A_FLAT "\n1 2 3\n" B_FLAT "\n", A "; !; " B),
    FILE_OF("8 2 " K_FLAT "\n8 2 " L_FLAT "\n", "!--width"),

    /* Keys, and goals that are in doubt. */
    FILE_OF("# initial state\n" A_GRID "# to\n" SNAIL_GRID, A " > " SNAIL),
    FILE_OF("# far from the goal\n" A_GRID "# end\n" B_GRID, A "; " B),
    FILE_OF("goal snail\n" A_GRID, A " > " SNAIL),
    FILE_OF("The goal is snail\n" A_GRID, "!Goal:"),
    FILE_OF("Target: 30 moves\n" A_GRID, "!line 1"),
    FILE_OF("Anfang\n" A_GRID "Ziel\n" SNAIL_GRID, "!--pairs"),
    FILE_OF("Anfang\n" A_GRID "Ziel\n" SNAIL_GRID, A " > " SNAIL, .pairs = true),
    FILE_OF("Anfang\n" A_GRID "Ziel\n" SNAIL_GRID, A "; " SNAIL, .goal = "blank last"),
    FILE_OF("Level 1\n" A_GRID "Level 2\n" SNAIL_GRID, A "; " SNAIL),
    FILE_OF(A_GRID "Start\n\n" SNAIL_GRID "Goal\n", "!line 9"),
    FILE_OF(A_FLAT " # start\n" SNAIL_FLAT " # goal\n", "!line 2"),
    FILE_OF(A_FLAT "\n" B_FLAT "\nGoal: snail\n", A " > " SNAIL "; " B " > " SNAIL),
    FILE_OF("blank: 3\n1 2\n4 3\n", "1 2/4 0 > 1 2/0 4"),
    FILE_OF("1 2\n4 0\n", "1 2/4 0 > 1 2/0 4", .blank = "3"),
    FILE_OF("blank: 3\n1 2\n4 3\n", "!blank", .blank = "4"),
    FILE_OF("width: 4\nheight: 2\n" WIDE_FLAT, WIDE),
    FILE_OF("width: wide\n" B_FLAT, "!line 1"),
    FILE_OF("15-puzzle\n" B_GRID, "!size"),
    FILE_OF(B_GRID, B, .goal = "1 2 3/4 5 6/7 8"),

    /* Tables as spreadsheets and programs write them. */
    FILE_OF("board,h,w\n" K_FLAT ",2,8\n", K, .drops = true),
    FILE_OF("note,board,goal\n\"two\nlines // #1\",134820765,snail\nx,413726058,\n",
            A " > " SNAIL "; " B),
    FILE_OF("sep=;\nboard;size;blank\n" WIDE_FLAT ";4x2;\n1 2 4 3;2;3\n",
            WIDE "; 1 2/4 0 > 1 2/0 4"),
    FILE_OF("Goal: snail\nid,board\n1,134820765\nid,board\n2,413726058\n",
            A " > " SNAIL "; " B " > " SNAIL),
    FILE_OF("name,board\n\"open,134820765\nb,413726058\n", "!quote; " B),
    FILE_OF("name,board,n\nb,413726058,6\nTotal,,6\n", B "; !Total"),
    FILE_OF("name,board\n", "!no rows"),
    FILE_OF("name,board\nb,12345678\n", "!leading 0"),
    FILE_OF("\x1b[32m4\x1b[0m 1 3\n7 2 6\n0 5 8\n", "!colour"),
    FILE_OF("{\"n\": 1, \"s\": \"1 3 4\\n8 2 0\\n7 6 5\", \"goal\": \"snail\"}\n{\"s\": oops\n"
            "{\"s\": [[4,1,3],[7,2,6],[null,5,8]], \"goal\": null}\n",
            A " > " SNAIL "; !JSON; " B, .drops = true),
    FILE_OF("[\n {\"board\": [" A_CSV "]},\n {\"board\": [" B_CSV "],\n  \"x\": {\"y\": \"]\"}}\n]",
            A "; " B),
    FILE_OF("int all[2][9] = {\n\t{" A_CSV "}, // one\n\t{" B_CSV "}};\n", A "; " B),

    /* The magic board. */
    FILE_OF("2684 5731\n", "!clockwise", .magic = true),
    FILE_OF("2 6 8 4 | 1 3 7 5\n", "26845731", .magic = true),
    FILE_OF("id,target\n1,26845731\n", "26845731", .magic = true),
    FILE_OF("Start: 26845731\nTarget: 17245368\n", "26845731 > 17245368", .magic = true),
    FILE_OF("Goal:\n1 7 2 4\n8 6 3 5\nStart:\n2 6 8 4\n1 3 7 5\n", "26845731 > 17245368",
            .magic = true),
    FILE_OF("Target: 2 6 8 4 5 7 3 1\n", "26845731", .magic = true),
    FILE_OF("26845731 17245368\n", "!start", .magic = true),
    FILE_OF("26845731 17245368\n", "26845731 > 17245368", .magic = true, .pairs = true),
    FILE_OF("2\n26845731\n17245368\n12345678\n87654321\n", "26845731 > 17245368; 87654321",
            .magic = true, .pairs = true, .drops = true),
    FILE_OF("1 2 6 8 4 5 7 3 1\n2 1 7 2 4 5 3 6 8\n", "26845731; 17245368", .magic = true,
            .drops = true),
    FILE_OF("2 6 8\n4 5 7 3 1 1 7\n2 4 5 3 6 8\n", "26845731; 17245368", .magic = true,
            .stream = true),
    FILE_OF("9 2 6 8 4 5 7 3 1\n", "!9", .magic = true),
    FILE_OF("2 6 8 4 5 7 3 1 9\n", "!9", .magic = true),
    FILE_OF("268457319\n", "!9", .magic = true),
    FILE_OF(FIRST_FLAT "\n", "!9", .magic = true),
};

/* What one door made of a text. */
struct reading {
    FILE *out;
    char *outcome;
    size_t bytes;
    const char *expected; /* the outcome expected, from the current record on */
    int records, boards;
    bool reports_drops;
};

static void begin(struct reading *reading, const struct file *file) {
    *reading = (struct reading){.expected = file->outcome};
    reading->out = open_memstream(&reading->outcome, &reading->bytes);
    if (!reading->out) abort();
}

static void begin_record(struct reading *reading) {
    if (reading->records++ == 0) return;
    fputs("; ", reading->out);
    const char *next = strstr(reading->expected, "; ");
    reading->expected = next ? next + 2 : "";
}

/* A message that holds the expected word is shortened to it. */
static void add_refusal(struct reading *reading, const taquin_error *error) {
    begin_record(reading);
    char word[32] = "";
    sscanf(reading->expected, "!%31[^;]", word);
    bool is_expected = *reading->expected == '!' && strstr(error->message, word);
    fprintf(reading->out, "!%s", is_expected ? word : error->message);
}

/* NULL tiles stand for the goal. */
static void write_rows(FILE *out, const taquin_puzzle *puzzle, const uint16_t *tiles) {
    int width = taquin_puzzle_width(puzzle);
    for (int cell = 0; cell < width * taquin_puzzle_height(puzzle); cell++) {
        const char *label = taquin_puzzle_label(puzzle, tiles ? tiles[cell] : cell);
        if (cell) fputc(cell % width ? ' ' : '/', out);
        fputs(*label ? label : "_", out);
    }
}

static bool has_default_goal(const taquin_puzzle *puzzle) {
    for (int tile = 0; tile < taquin_puzzle_width(puzzle) * taquin_puzzle_height(puzzle) - 1;
         tile++)
        if (strtol(taquin_puzzle_label(puzzle, tile), NULL, 10) != tile + 1) return false;
    return true;
}

static void add_puzzle(struct reading *reading, taquin_puzzle *puzzle, const taquin_error *error) {
    if (!puzzle) {
        add_refusal(reading, error);
        return;
    }
    begin_record(reading);
    write_rows(reading->out, puzzle, taquin_puzzle_tiles(puzzle));
    if (!has_default_goal(puzzle)) {
        fputs(" > ", reading->out);
        write_rows(reading->out, puzzle, NULL);
    }
    reading->boards++;
    reading->reports_drops = taquin_puzzle_ignored(puzzle, 0) != NULL;
    taquin_puzzle_free(puzzle);
}

static void add_magic(struct reading *reading, taquin_magic *magic, const taquin_error *error) {
    if (!magic) {
        add_refusal(reading, error);
        return;
    }
    begin_record(reading);
    bool has_default_start = true;
    for (int i = 0; i < TAQUIN_MAGIC_CELLS; i++)
        has_default_start &= strtol(magic->labels[i], NULL, 10) == i + 1;
    if (!has_default_start) {
        for (int i = 0; i < TAQUIN_MAGIC_CELLS; i++) fputs(magic->labels[i], reading->out);
        fputs(" > ", reading->out);
    }
    for (int i = 0; i < TAQUIN_MAGIC_CELLS; i++)
        fputs(magic->labels[magic->target[i]], reading->out);
    reading->boards++;
    reading->reports_drops = magic->ignored[0] != NULL;
    taquin_magic_free(magic);
}

static void read_records(struct reading *reading, const struct file *file,
                         const taquin_read_options *options) {
    static const taquin_split SPLITS[2][2] = {
        {TAQUIN_SPLIT_LINES, TAQUIN_SPLIT_STREAM},
        {TAQUIN_SPLIT_MAGIC_LINES, TAQUIN_SPLIT_MAGIC_STREAM}};
    taquin_error error = {0};
    taquin_splitter *splitter = taquin_splitter_new(
        file->text, strlen(file->text), SPLITS[file->magic][file->stream], options, &error);
    if (!splitter) {
        add_refusal(reading, &error);
        return;
    }
    for (taquin_record *record; (record = taquin_splitter_next_record(splitter, &error));) {
        taquin_error fault = {0};
        if (file->magic)
            add_magic(reading, taquin_magic_read_record(record, NULL, &fault), &fault);
        else
            add_puzzle(reading, taquin_puzzle_read_record(record, options, &fault), &fault);
        taquin_record_free(record);
    }
    if (error.code != TAQUIN_OK) add_refusal(reading, &error);
    reading->reports_drops = taquin_splitter_notice(splitter) != NULL;
    taquin_splitter_free(splitter);
}

static void read_whole(struct reading *reading, const struct file *file,
                       const taquin_read_options *options) {
    taquin_spelling text = {.text = file->text, .text_bytes = strlen(file->text)};
    taquin_error error = {0};
    if (file->magic)
        add_magic(reading, taquin_magic_read(&text, NULL, &error), &error);
    else
        add_puzzle(reading, taquin_puzzle_read(&text, options, &error), &error);
}

static void check_reading(struct reading *reading, const struct file *file, const char *door) {
    fclose(reading->out);
    bool is_excused = file->may_refuse && reading->records > 0 && reading->boards == 0;
    if (!is_excused && strcmp(reading->outcome, file->outcome) != 0)
        ck_abort_msg("%s\nexpected %s\ngot      %.1500s\n%s", door, file->outcome, reading->outcome,
                     file->text);
    if (!is_excused && file->drops && !reading->reports_drops)
        ck_abort_msg("%s, nothing is reported as dropped\n%s", door, file->text);
    free(reading->outcome);
}

START_TEST(a_file_reads_as_stated) {
    const struct file *file = &FILES[_i];
    taquin_spelling goal = {.text = file->goal, .text_bytes = file->goal ? strlen(file->goal) : 0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.goal = file->goal ? &goal : NULL;
    options.blank = file->blank;
    options.width = file->width;
    options.column = file->column;
    options.pairs = file->pairs;

    struct reading reading;
    begin(&reading, file);
    read_records(&reading, file, &options);
    check_reading(&reading, file, "as records");

    /* Only a splitter reads a stream, or untitled pairs of magic boards. */
    if (file->stream || (file->magic && file->pairs)) return;
    begin(&reading, file);
    read_whole(&reading, file, &options);
    static const struct file SEVERAL = FILE_OF("", "!", .may_refuse = true);
    struct file whole = strstr(file->outcome, "; ") ? SEVERAL : *file;
    whole.text = file->text;
    check_reading(&reading, &whole, "as one board");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_file_reads_as_stated, 0, sizeof FILES / sizeof *FILES);
}
