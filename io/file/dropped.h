/* A writer drops the characters that its format cannot hold, which must not make two nodes one, or
 * one datum another. */
#ifndef IO_FILE_DROPPED_H
#define IO_FILE_DROPPED_H

#include "sim/model/economy.h"

/* False and an error if a character that `holds` turns down is in a datum's name, or is all that
 * tells two nodes' ids apart. */
bool dropped_check_names(const geevo_economy *economy, bool (*holds)(uint32_t character),
                         geevo_log *log);

#endif
