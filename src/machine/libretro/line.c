#include "machine/libretro/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    uint8_t token;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Envelope;

static struct msghdr header_of(Envelope *envelope) {
    *envelope = (Envelope){.data = {&envelope->token, 1}};
    return (struct msghdr){.msg_iov = &envelope->data,
                           .msg_iovlen = 1,
                           .msg_control = envelope->control,
                           .msg_controllen = sizeof envelope->control};
}

bool line_send(int socket, int turn, int file) {
    Envelope envelope;
    struct msghdr header = header_of(&envelope);
    envelope.token = (uint8_t)turn;
    struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    *rights = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &file, sizeof file);
    header.msg_controllen = file < 0 ? 0 : header.msg_controllen;
    return sendmsg(socket, &header, MSG_NOSIGNAL) == 1;
}

int line_receive(int socket, int *file) {
    Envelope envelope;
    struct msghdr header = header_of(&envelope);
    ssize_t size;
    while ((size = recvmsg(socket, &header, MSG_CMSG_CLOEXEC)) < 0 && errno == EINTR)
        continue;
    const struct cmsghdr *rights = size == 1 ? CMSG_FIRSTHDR(&header) : NULL;
    *file = -1;
    if (rights)
        memcpy(file, CMSG_DATA(rights), sizeof *file);
    return size == 1 ? envelope.token % TURNS : -1;
}
