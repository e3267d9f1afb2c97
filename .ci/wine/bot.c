/* A paint bot that needs no interpreter. With an argument it never answers a turn, and never ends. */
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments) {
    (void)arguments;
    char line[1024];
    int round;
    puts("ready");
    fflush(stdout);
    while (count > 1) {
        sleep(1);
    }
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "turn %d", &round) == 1) {
            printf("%d %d %d\n", round, round / 7 % 3 - 1, round / 3 % 3 - 1);
            fflush(stdout);
        }
    }
    return 0;
}
