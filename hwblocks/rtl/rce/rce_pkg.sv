// The RCE processor's number formats and the codes on its buses, as in hwblocks/rce/formats.hpp and
// ports.hpp.
package rce_pkg;

  localparam int LabelBits = 16;
  localparam int RankBits = 16;
  localparam int RateBits = 9;  // a reduction rate in 256ths, at most 256
  localparam int SearchBits = 3;  // of a distance, decided in one clock of the search

  // The first three take a vector. Each gives one result, but OpRecognise gives one for each rank.
  typedef enum logic [2:0] {
    OpRecognise,
    OpLearn,
    OpLoad,  // makes the vector a neuron, whatever fires
    OpRead,  // reads a unit back, with one byte of its centre
    OpEndPass,  // prunes, clears the counts, and reduces the radius of new neurons
    OpClear  // frees every unit, and sets the radius of new neurons to start_radius
  } operation_e;

  typedef enum logic [1:0] {
    Identified,
    Uncertain,
    Unknown
  } status_e;

  // What a firing neuron does on a sample of another class.
  typedef enum logic [1:0] {
    ConflictKeep,
    ConflictReduce,  // eq. 7: radius x beta, but no less than min_radius
    ConflictExclude  // takes the largest radius that leaves the sample out
  } conflict_e;

  typedef enum logic [1:0] {
    CoefficientWeight,
    CoefficientBias,
    CoefficientShift
  } coefficient_e;

  // What the NCU tells the units and the ANDU to do in one clock.
  typedef enum logic [4:0] {
    StepIdle,
    StepAccumulate,
    StepFire,
    // Recognition.
    StepEnter,
    StepSearch,
    StepPick,
    StepChallenge,
    // Learning.
    StepMatch,
    StepMiddle,
    StepCore,
    StepCount,
    StepShrink,
    StepFloor,
    StepRegrow,
    StepCommit,
    // Housekeeping.
    StepRead,
    StepPrune,
    StepClear,
    StepReport
  } step_e;

  // The width of an index into `count` things; never 0.
  function automatic integer index_bits(input integer count);
    index_bits = count > 1 ? $clog2(count) : 1;
  endfunction

  // An L2 distance is kept as the sum of squares; a radius is always a plain length.
  function automatic integer distance_bits(input logic l2, input integer bytes);
    distance_bits = $clog2(bytes * (l2 ? 255 * 255 : 255) + 1);
  endfunction

  function automatic integer radius_bits(input logic l2, input integer bytes);
    radius_bits = l2 ? (distance_bits(l2, bytes) + 1) / 2 : distance_bits(l2, bytes);
  endfunction

endpackage
