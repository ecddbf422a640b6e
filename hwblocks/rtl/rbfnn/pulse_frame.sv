// One frame of pulse trains. Train j is high on the frame's first counts[j] clocks.
//
// Cost: a timer, and a register and a comparator for each train.
// No count exceeds Tf - 1, so the last clock has no pulse; the frame stays on it until stop_i.
// start_i overrides stop_i.
module pulse_frame #(
    parameter int Trains    = 5,
    parameter int FrameBits = 8
) (
    input logic clk_i,
    input logic rst_ni,

    input logic                        start_i,
    input logic [FrameBits*Trains-1:0] counts_i,
    input logic                        stop_i,

    output logic              busy_o,
    output logic              last_clock_o,
    output logic [Trains-1:0] pulses_o
);

  logic [FrameBits*Trains-1:0] counts_q;
  logic [FrameBits-1:0] timer_q;

  assign last_clock_o = busy_o && &timer_q;

  for (genvar j = 0; j < Trains; j++) begin : gen_trains
    assign pulses_o[j] = timer_q < counts_q[FrameBits*j+:FrameBits];
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      busy_o   <= 1'b0;
      counts_q <= '0;
      timer_q  <= '0;
    end else if (start_i) begin
      busy_o   <= 1'b1;
      counts_q <= counts_i;
      timer_q  <= '0;
    end else if (stop_i) begin
      busy_o <= 1'b0;
    end else if (busy_o && !last_clock_o) begin
      timer_q <= timer_q + 1'b1;
    end
  end

endmodule
