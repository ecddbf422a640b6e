// A synapse: an accumulator that adds magnitude_i on each input pulse, and whose carry is the
// output pulse, in the same clock.
//
// Cost: a 15-bit adder and register.
// After clear_i, n pulses in give exactly floor(n x magnitude / 2^15) out.
module pulse_multiplier (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic [14:0] magnitude_i,
    input  logic        pulse_i,
    output logic        pulse_o
);

  logic [14:0] phase_d, phase_q;
  logic carry;

  assign {carry, phase_d} = {1'b0, phase_q} + {1'b0, magnitude_i};
  assign pulse_o = pulse_i && carry;

  always_ff @(posedge clk_i) begin
    if (clear_i) phase_q <= '0;
    else if (pulse_i) phase_q <= phase_d;
  end

endmodule
