/* Other sites in the same browser and other users of the machine can reach the port. So every
 * request needs the token in its path, our own Host (against rebound names), and no other Origin.
 */
#include "geevo/studio/server/server.h"

#include "geevo/studio/server/assets.h"

#include <microhttpd.h>

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

enum { MAX_REQUEST_BYTES = 8 << 20, MAX_CONNECTIONS = 64, IDLE_SECONDS = 60, TOKEN_BYTES = 16 };

struct server {
    studio *served;
    struct MHD_Daemon *daemon;
    uint16_t port;
    char prefix[2 * TOKEN_BYTES + 3]; /* "/TOKEN/" */
    char address[80];
};

/* No script runs but the page's own files, and they reach nothing but this server. */
static const char *const HEADERS[][2] = {
    {"Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; "
                                "img-src 'self' data:; connect-src 'self'; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

typedef struct reply {
    unsigned status;
    const char *type;
    const void *bytes;
    size_t length;
} reply;

static enum MHD_Result send_reply(struct MHD_Connection *connection, reply sent) {
    void *copy = malloc(sent.length + 1);
    struct MHD_Response *response =
        copy ? MHD_create_response_from_buffer(sent.length, memcpy(copy, sent.bytes, sent.length),
                                               MHD_RESPMEM_MUST_FREE)
             : NULL;
    if (!response) {
        free(copy);
        return MHD_NO;
    }
    bool ok = MHD_add_response_header(response, "Content-Type", sent.type) == MHD_YES;
    for (size_t i = 0; ok && i < COUNT_OF(HEADERS); i++)
        ok = MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]) == MHD_YES;
    const enum MHD_Result result =
        ok ? MHD_queue_response(connection, sent.status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static reply refusal(unsigned status, const char *why) {
    return (reply){status, "text/plain; charset=utf-8", why, strlen(why)};
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool is_own_host(const server *own, const char *host, const char *scheme) {
    static const char *const NAMES[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < COUNT_OF(NAMES); i++) {
        char expected[40];
        /* Browsers leave out the usual port. */
        (void)snprintf(expected, sizeof expected, own->port == 80 ? "%s%s" : "%s%s:%u", scheme,
                       NAMES[i], own->port);
        if (strcmp(host, expected) == 0)
            return true;
    }
    return false;
}

/* Its time tells nothing of how much was right. */
static bool has_token(const server *own, const char *url) {
    const size_t length = strlen(own->prefix);
    unsigned differences = strlen(url) < length;
    for (size_t i = 0; i < length && url[i]; i++)
        differences |= (unsigned char)(url[i] ^ own->prefix[i]);
    return !differences;
}

/* The status is 0 for a request that may go on. */
static reply screen(const server *own, struct MHD_Connection *connection, const char *url,
                    bool is_call) {
    const char *origin = header(connection, "Origin");
    const char *length = header(connection, "Content-Length");
    if (!is_own_host(own, header(connection, "Host"), "") ||
        ((origin || is_call) && !is_own_host(own, origin, "http://")))
        return refusal(MHD_HTTP_FORBIDDEN, "Only the studio's own page may ask this.\n");
    if (!has_token(own, url))
        return refusal(MHD_HTTP_FORBIDDEN, "Open the whole address that geevo studio printed.\n");
    if (is_call && (!length || header(connection, "Transfer-Encoding")))
        return refusal(MHD_HTTP_LENGTH_REQUIRED, "A request states its length.\n");
    if (length && strtoull(length, NULL, 10) > (is_call ? MAX_REQUEST_BYTES : 0))
        return refusal(413, "A request holds at most 8 MB.\n");
    return (reply){0};
}

static reply page_file(const char *name) {
    static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const asset *file = asset_find("page/", *name ? name : "index.html");
    for (size_t i = 0; file && i < COUNT_OF(TYPES); i++)
        if (path_has_extension(file->name, (const char *[]){TYPES[i][0], NULL}))
            return (reply){MHD_HTTP_OK, TYPES[i][1], file->bytes, file->length};
    return refusal(MHD_HTTP_NOT_FOUND, "The studio has no such file.\n");
}

static enum MHD_Result answer_call(const server *own, struct MHD_Connection *connection,
                                   const char *name, const text_buffer *body) {
    json_t *in = json_loadb(text_of(body), body->length, 0, NULL);
    json_t *out = json_is_object(in) ? studio_call(own->served, name, in) : NULL;
    char *text = out ? json_dumps(out, JSON_COMPACT) : NULL;
    const enum MHD_Result result = send_reply(
        connection, text ? (reply){MHD_HTTP_OK, "application/json", text, strlen(text)}
                    : json_is_object(in)
                        ? refusal(MHD_HTTP_INTERNAL_SERVER_ERROR, "The studio is out of memory.\n")
                        : refusal(MHD_HTTP_BAD_REQUEST, "A call is a JSON object.\n"));
    free(text);
    json_decref(out);
    json_decref(in);
    return result;
}

/* It is called for the headers, for each piece of the body, and once more at its end. */
static enum MHD_Result serve(void *context, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *piece,
                             size_t *piece_length, void **body) {
    const server *own = context;
    const bool is_call = strcmp(method, "POST") == 0;
    (void)version;
    if (!*body) {
        const reply refused = screen(own, connection, url, is_call);
        if (refused.status)
            return send_reply(connection, refused);
        *body = calloc(1, sizeof(text_buffer));
        return *body ? MHD_YES : MHD_NO;
    }
    if (*piece_length) {
        text_add_slice(*body, piece, is_call ? *piece_length : 0);
        *piece_length = 0;
        return MHD_YES;
    }
    const char *name = url + strlen(own->prefix);
    if (is_call)
        return answer_call(own, connection, name, *body);
    return send_reply(connection, strcmp(method, "GET") == 0
                                      ? page_file(name)
                                      : refusal(MHD_HTTP_METHOD_NOT_ALLOWED, "Use GET or POST.\n"));
}

static void forget_body(void *context, struct MHD_Connection *connection, void **body,
                        enum MHD_RequestTerminationCode why) {
    (void)context, (void)connection, (void)why;
    if (*body)
        text_free(*body);
    free(*body);
    *body = NULL;
}

static bool draw_token(server *own, geevo_log *log) {
    unsigned char bytes[TOKEN_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0)
        return log_error(log, NOWHERE, "cannot draw a token: %s", strerror(errno));
    own->prefix[0] = '/';
    for (size_t i = 0; i < TOKEN_BYTES; i++)
        (void)snprintf(own->prefix + 1 + 2 * i, 4, "%02x/", bytes[i]);
    return true;
}

/* Our own socket, so that a failure has its reason. -1 on failure. */
static int listen_on(server *own, geevo_log *log) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(own->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int yes = 1;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
        bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        (void)log_error(log, NOWHERE, "cannot listen on port %u: %s", own->port, strerror(errno));
        if (listener >= 0)
            (void)close(listener);
        return -1;
    }
    own->port = ntohs(address.sin_port);
    return listener;
}

server *server_start(studio *served, uint16_t port, geevo_log *log) {
    server *own = calloc(1, sizeof *own);
    if (!own)
        return (void)log_no_memory(log), NULL;
    *own = (server){.served = served, .port = port};
    const int listener = draw_token(own, log) ? listen_on(own, log) : -1;
    if (listener >= 0)
        own->daemon = MHD_start_daemon(
            MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC, 0, NULL,
            NULL, serve, own, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
            forget_body, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!own->daemon) {
        if (listener >= 0)
            (void)log_error(log, NOWHERE, "cannot start the server");
        free(own);
        return NULL;
    }
    (void)snprintf(own->address, sizeof own->address, "http://127.0.0.1:%u%s", own->port,
                   own->prefix);
    return own;
}

void server_stop(server *running) {
    if (running)
        MHD_stop_daemon(running->daemon);
    free(running);
}

const char *server_address(const server *running) {
    return running->address;
}
