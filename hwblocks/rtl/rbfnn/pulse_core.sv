// The feed-forward path of the pulse-mode network: one hidden layer that deals its results to Lanes
// lanes in turn. It matches radial::hw::rbfnn::PulseCore on every output on every clock.
//
// Cost: pulse_gaussian_units and Lanes of pulse_lane. Each lane finishes a sample every Tf clocks;
// one lane is the paper's design.
// Results leave in order, Tf + 1 clocks after their sample at the earliest. in_ready_o depends on
// out_ready_i within the clock. Reset is synchronous.
module pulse_core #(
    parameter  int Inputs    = 9,  // at most 9
    parameter  int Units     = 4,  // at most 32
    parameter  int FrameBits = 8,  // 4 to 8
    parameter  int Lanes     = 1,
    localparam int Synapses  = Units + 1
) (
    input logic clk_i,
    input logic rst_ni,

    // Laid out as pulse_pkg says, and held steady while a sample is inside.
    input logic [8*Inputs*Units-1:0] centres_i,
    input logic [       4*Units-1:0] widths_i,
    input logic [   16*Synapses-1:0] weights_i,

    input  logic                in_valid_i,
    output logic                in_ready_o,
    input  logic [8*Inputs-1:0] sample_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [15:0] count_o,      // of the output neuron; signed

    output logic [FrameBits*Synapses-1:0] hidden_pulses_o  // of the latest sample, for learning
);

  localparam int LaneBits = pulse_pkg::index_bits(Lanes);
  localparam int MagnitudeBits = 15;
  localparam logic [LaneBits-1:0] LastLane = LaneBits'(Lanes - 1);

  logic [LaneBits-1:0] next_q, oldest_q;
  logic [Lanes-1:0] busy, done;
  wire [15:0] counts[Lanes];
  logic hidden_valid, lane_free, load, unload;

  assign out_valid_o = done[oldest_q];
  assign count_o = counts[oldest_q];
  assign unload = out_valid_o && out_ready_i;
  // Lanes fill and empty in turn, so the next one is busy only if it is also the oldest.
  assign lane_free = !busy[next_q] || unload;
  assign load = hidden_valid && lane_free;

  pulse_gaussian_units #(
      .Inputs   (Inputs),
      .Units    (Units),
      .FrameBits(FrameBits)
  ) u_hidden (
      .out_valid_o(hidden_valid),
      .out_ready_i(lane_free),
      .pulses_o   (hidden_pulses_o),
      .*
  );

  logic [MagnitudeBits*Synapses-1:0] magnitudes;
  logic [Synapses-1:0] negative;

  for (genvar j = 0; j < Synapses; j++) begin : gen_weights
    logic [MagnitudeBits-1:0] low_bits;
    assign {negative[j], low_bits} = weights_i[16*j+:16];
    assign magnitudes[MagnitudeBits*j+:MagnitudeBits] = negative[j] ? -low_bits : low_bits;
  end

  for (genvar l = 0; l < Lanes; l++) begin : gen_lanes
    pulse_lane #(
        .Synapses (Synapses),
        .FrameBits(FrameBits)
    ) u_lane (
        .clk_i,
        .rst_ni,
        .magnitudes_i(magnitudes),
        .negative_i  (negative),
        .load_i      (load && next_q == LaneBits'(l)),
        .pulses_i    (hidden_pulses_o),
        .busy_o      (busy[l]),
        .done_o      (done[l]),
        .unload_i    (unload && oldest_q == LaneBits'(l)),
        .count_o     (counts[l])
    );
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      next_q   <= '0;
      oldest_q <= '0;
    end else begin
      if (load) next_q <= next_q == LastLane ? '0 : next_q + 1'b1;
      if (unload) oldest_q <= oldest_q == LastLane ? '0 : oldest_q + 1'b1;
    end
  end

endmodule
