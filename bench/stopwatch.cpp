// Times one process from its start to its end, feeding it a file through a pipe.
//   stopwatch INPUT OUTPUT COMMAND...   prints: seconds, peak resident KiB, exit code
// Started from Python, a process would be charged Python's own memory and its slow way of spawning.
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

extern char **environ;

int main(int count, char **arguments) {
  if (count < 4) return 2;
  int input = open(arguments[1], O_RDONLY | O_CLOEXEC);
  int output = open(arguments[2], O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  int ends[2];
  if (input < 0 || output < 0 || pipe(ends) != 0) return perror("stopwatch"), 2;

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
  posix_spawn_file_actions_addclose(&streams, ends[0]);
  posix_spawn_file_actions_addclose(&streams, ends[1]);
  signal(SIGPIPE, SIG_IGN);

  auto start = std::chrono::steady_clock::now();
  pid_t child;
  if (posix_spawnp(&child, arguments[3], &streams, nullptr, arguments + 3, environ) != 0)
    return fprintf(stderr, "cannot start %s\n", arguments[3]), 2;
  close(ends[0]);
  static char block[1 << 17];
  for (ssize_t size; (size = read(input, block, sizeof block)) > 0;)
    if (write(ends[1], block, size) != size) break;
  close(ends[1]);
  int status;
  rusage usage;
  if (wait4(child, &status, 0, &usage) != child) return perror("stopwatch"), 2;
  std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;

  int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  printf("%.9f %ld %d\n", spent.count(), usage.ru_maxrss, code);
}
