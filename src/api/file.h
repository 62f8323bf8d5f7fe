/* A file of boards, or a table, as requests that share one set of flags. */
#ifndef TAQUIN_API_FILE_H
#define TAQUIN_API_FILE_H

#include "api/api.h"

struct api_file_options {
    bool is_flat, has_pairs;
    bool is_in_place;            /* as in taquin_read_options */
    const taquin_budget *budget; /* for finding the records; or NULL */
    const char *column;          /* of the boards; or NULL */
    const char *moves_column;    /* of the answers; or NULL */
};

struct api_file;

/* Checks the flags, which are the input's arguments and must outlive the file. NULL, with the
 * problem, if they are bad whatever the boards. */
struct api_file *api_file_new(const struct api_service *service,
                              const struct api_operation *operation, const struct api_input *flags,
                              struct api_problem *problem);
/* Decides the form of a text, which need not outlive the call unless it is read in place. False if
 * the text is refused. */
bool api_file_open(struct api_file *file, struct span text, const struct api_file_options *options,
                   struct api_problem *problem);
/* The flags, as a request that has not been read. */
const struct api_request *api_file_pattern(const struct api_file *file);
/* Gives out the records, for one thread. */
taquin_splitter *api_file_splitter(const struct api_file *file);
/* The request of one record. NULL, with the problem, when the record is bad. */
struct api_request *api_file_request(const struct api_file *file, const taquin_record *record,
                                     const taquin_budget *budget, struct api_problem *problem);
/* Accepts NULL. */
void api_file_free(struct api_file *file);

#endif
