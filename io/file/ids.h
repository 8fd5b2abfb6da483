/* A writer drops the characters that its format cannot hold, which must not make two nodes one. */
#ifndef IO_FILE_IDS_H
#define IO_FILE_IDS_H

#include "sim/model/economy.h"

/* False and an error if two nodes' ids differ only in characters that `holds` turns down. */
bool ids_stay_distinct(const geevo_economy *economy, bool (*holds)(uint32_t character),
                       geevo_log *log);

#endif
