/* What the parts of the balance command share. */
#ifndef GEEVO_CLI_BALANCE_JOB_H
#define GEEVO_CLI_BALANCE_JOB_H

#include "geevo/balance/text.h"
#include "geevo/cli/command.h"

/* One problem: all the files, or with --each one of them. */
typedef struct balance_job {
    cli_call *call;
    cli_list files;
    const char *output; /* NULL for a caller of the library who gives none */
    const balance_result *result;
} balance_job;

/* Refuses, before any work, outputs that would replace an input or each other. */
bool balance_check_outputs(cli_call *call, const char *output, size_t answers);
/* The same before a job's search, for what depends on the content of its files. */
bool balance_check_job(const balance_job *job);
/* Writes the economies of every answer, and tells `outcome` their paths. */
bool balance_write_economies(const balance_job *job, geevo_outcome *outcome);

#endif
