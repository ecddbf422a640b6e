/* Starts newlib on the Cortex-M3, so that an export's host program runs there, on the host's files.
 */
void _start(void);

__attribute__((section(".vectors"), used)) static const struct {
  unsigned long stack;
  void (*reset)(void);
} vectors = {0x20010000, _start};
