#include "text/file/listing.h"

#include "text/file/doubts.h"

struct survey {
    struct doubts doubts;
    size_t records, goals; /* the second counts boards that are titled as goals */
    struct passage last_goal;
    uint32_t without_goal, start_without_goal; /* the line of the first such board, or 0 */
    bool ends_with_goal;
};

/* Reads a further block, and returns the one that was next. It lasts until the next call. */
static const struct block *advance(struct listing *listing) {
    struct block *taken = listing->next;
    listing->next = &listing->blocks[taken == listing->blocks];
    listing->has_next = blocks_next(&listing->reader, listing->next);
    struct survey *survey = listing->survey;
    if (survey) doubts_check_block(&survey->doubts, listing->reader.walker.file, listing->next);
    return taken;
}

static void rewind_listing(struct listing *listing, struct file_reader *file, struct span text) {
    blocks_start(&listing->reader, file, text);
    listing->next = listing->blocks;
    listing->shared_goal = (struct passage){0};
    advance(listing);
    listing->goals_lead = listing->has_next && listing->next->role == KEY_GOAL;
}

static bool is_goal_next(const struct listing *listing) {
    return listing->has_next && listing->next->role == KEY_GOAL;
}

static struct passage take_goal(struct listing *listing, struct taquin_record *record) {
    const struct block *goal = advance(listing);
    dropped_add_all(&record->dropped, &goal->dropped);
    if (listing->survey && goal->role == KEY_GOAL) {
        listing->survey->goals++;
        listing->survey->last_goal = goal->board;
    }
    return goal->board;
}

/* Takes a board, and the goal after it if that is its own. */
static void take_board(struct listing *listing, struct taquin_record *record) {
    struct file_reader *file = listing->reader.walker.file;
    const struct block *block = advance(listing);
    bool is_start = block->role == KEY_START;
    record->board = block->board;
    record->goal = block->goal;
    record->size = block->size;
    record->blank = block->blank;
    dropped_add_all(&record->dropped, &block->dropped);
    bool needs_partner =
        file->options.has_pairs && !listing->goals_lead && !record->goal.text.start;
    if (needs_partner && (!listing->has_next || listing->next->role == KEY_START))
        file_refuse(file, record->board.line,
                    "this board has no second one to make a pair with; is a board missing?");
    bool has_own_goal = !record->goal.text.start && !listing->goals_lead &&
                        (is_goal_next(listing) || (needs_partner && listing->has_next));
    if (has_own_goal) record->goal = take_goal(listing, record);
    if (!record->goal.text.start) record->goal = listing->shared_goal;
    struct survey *survey = listing->survey;
    if (!survey) return;
    survey->ends_with_goal = has_own_goal;
    if (record->goal.text.start) return;
    if (!survey->without_goal) survey->without_goal = record->board.line;
    if (!survey->start_without_goal && is_start) survey->start_without_goal = record->board.line;
}

bool listing_next(struct listing *listing, struct taquin_record *record) {
    struct file_reader *file = listing->reader.walker.file;
    if (!listing->has_next) return false;
    if (listing->goals_lead && is_goal_next(listing)) {
        bool is_first = !listing->shared_goal.text.start;
        record->size = listing->next->size;
        listing->shared_goal = take_goal(listing, record);
        /* A goal with no board beside it is the board. */
        if (is_first && !listing->has_next) record->board = listing->shared_goal;
    }
    bool lacks_board = !record->board.text.start && (!listing->has_next || is_goal_next(listing));
    if (lacks_board)
        return file_refuse(
            file, listing->has_next ? listing->next->board.line : listing->shared_goal.line,
            "this is a second goal for the same board. Put each goal above its "
            "boards, or each below its board");
    if (!record->board.text.start) take_board(listing, record);
    if (!listing->has_next) dropped_add_all(&record->dropped, &listing->next->dropped);
    return !file_is_refused(file);
}

static void survey_text(struct survey *survey, struct listing *listing, struct file_reader *file,
                        struct span text) {
    *survey = (struct survey){0};
    listing->survey = survey;
    rewind_listing(listing, file, text);
    struct taquin_record record;
    for (record_start(&record); listing_next(listing, &record); record_start(&record))
        survey->records++;
    listing->survey = NULL;
}

void listing_open(struct listing *listing, struct file_reader *file, struct span text) {
    struct survey survey;
    survey_text(&survey, listing, file, text);
    bool has_only_goal = survey.doubts.blocks == 1 && listing->goals_lead;
    if (survey.records == 0 || (has_only_goal && listing->reader.walker.expects_words)) {
        file->is_lenient = !file_is_refused(file);
        if (file->is_lenient) survey_text(&survey, listing, file, text);
    }
    listing->record_count = survey.records;
    if (file_is_refused(file)) return;
    bool has_one_for_all = survey.goals == 1 && survey.ends_with_goal && !file->options.has_pairs;
    uint32_t unsure = survey.goals > 0 ? survey.without_goal : survey.start_without_goal;
    if (unsure && survey.records > 1 && !has_one_for_all && !file->options.has_goal)
        file_refuse(file, unsure,
                    "this start has no goal. Title its goal 'Goal:', give --pairs if starts and "
                    "goals take turns, or give --goal for all the boards");
    doubts_finish(&survey.doubts, file, survey.records, survey.goals > 0);
    rewind_listing(listing, file, text);
    if (has_one_for_all) listing->shared_goal = survey.last_goal;
}

bool listing_read_preface(struct file_reader *file, struct span text,
                          struct taquin_record *record) {
    struct block_reader reader;
    struct block block;
    blocks_start(&reader, file, text);
    for (bool has_board = true; has_board;) {
        has_board = blocks_next(&reader, &block);
        if (has_board && (block.role != KEY_GOAL || record->goal.text.start)) return false;
        if (has_board) record->goal = block.board;
        dropped_add_all(&record->dropped, &block.dropped);
    }
    record->size = block.size;
    record->blank = block.blank;
    return true;
}
