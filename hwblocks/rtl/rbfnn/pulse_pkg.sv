// The numbers of the pulse-mode network, as in hwblocks/rbfnn/formats.hpp. A value is a count of
// pulses in a frame of Tf = 2^FrameBits clocks.
//
// A port that carries an array has element 0 in its low bits. Centres are [unit][input] bytes,
// widths 4 bits a unit, and weights Q0.15 within +-32767: one for each unit, then the bias.
package pulse_pkg;

  // The width of an index into `count` things; never 0.
  function automatic integer index_bits(input integer count);
    index_bits = count > 1 ? $clog2(count) : 1;
  endfunction

endpackage
