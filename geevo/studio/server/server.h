/* HTTP, for this machine and this page alone. */
#ifndef GEEVO_STUDIO_SERVER_SERVER_H
#define GEEVO_STUDIO_SERVER_SERVER_H

#include "geevo/studio/server/calls.h"

typedef struct server server;

/* Serves on threads of its own. With port 0 the system chooses one. */
server *server_start(studio *served, uint16_t port, geevo_log *log);
void server_stop(server *running);
/* With the token. */
const char *server_address(const server *running);

#endif
