/* Bare-metal firmware around the export named `model`. It is built in one of three ways:
 *
 *   -DSELF_TEST  runs the self-test, and prints how deep the stack grew
 *   -DREALS      makes each call that a product would, so that its size is the product's
 *   -DCODES      the same, but it gives the model integer codes
 *
 * Its RAM is left as the chip wakes up, since an export must not rely on zeros. */
#include "model.h"

#ifdef MODEL_CHANNELS
static model_state memory;
#else
static model_selftest_memory memory;
#endif

enum { WRITE_TEXT = 0x04, EXIT = 0x18, EXIT_DONE = 0x20026, EXIT_FAILED = 0x20023 };

static void semihost(uint32_t operation, uintptr_t argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register uintptr_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void fault(void) { semihost(EXIT, EXIT_FAILED); }

#if defined(SELF_TEST)

static void print_number(uint32_t number) {
  char digits[] = "00000\n";
  for (int at = 4; at >= 0; --at, number /= 10) digits[at] = (char)('0' + number % 10);
  semihost(WRITE_TEXT, (uintptr_t)digits);
}

static void work(void) {
  enum { WORDS = 2048, PAINT = 0x5A5AA5A5 };
  volatile uint32_t* top;
  int depth = WORDS;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (int at = 1; at <= WORDS; ++at) top[-at] = PAINT;
  for (unsigned at = 0; at < sizeof memory; ++at) ((volatile uint8_t*)&memory)[at] = 0xA5;
  if (model_selftest(&memory) != 0) fault();
  while (top[-depth] == PAINT) --depth;
  print_number(4 * (uint32_t)depth);
}

#elif defined(MODEL_CHANNELS)

static void work(void) {
  volatile int32_t sensor = 0;
  model_result result;
  model_reset(&memory);
  for (unsigned channel = 0; channel < MODEL_CHANNELS; ++channel) {
#ifdef CODES
    model_set_code(&memory, channel, sensor);
#else
    model_set_count(&memory, channel, sensor, 0.25);
#endif
  }
  if (model_push(&memory, &result) == MODEL_RESULT || model_end(&memory, &result) == MODEL_RESULT) {
    semihost(WRITE_TEXT, (uintptr_t)model_labels[result.label]);
  }
}

#else

static void work(void) {
  const uint8_t pixel = 0;
  model_run(&pixel, 1, 1, 1, memory.out, 1, memory.workspace);
}

#endif

void reset(void);
void reset(void) {
  work();
  semihost(EXIT, EXIT_DONE);
}

extern uint32_t stack_top[];
__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
