// On-chip back-propagation (the paper's Fig. 2): a one-lane core and the weight update block in a
// loop. It matches radial::hw::rbfnn::LearningLoop on every output on every clock.
//
// Cost: pulse_core and pulse_weight_update. An example takes a frame forwards and a frame
// backwards, and the next one sees the new weights.
module pulse_learning_loop #(
    parameter  int Inputs      = 9,
    parameter  int Units       = 4,
    parameter  int FrameBits   = 8,
    localparam int Synapses    = Units + 1,
    localparam int SynapseBits = pulse_pkg::index_bits(Synapses)
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [8*Inputs*Units-1:0] centres_i,
    input logic [       4*Units-1:0] widths_i,

    input  logic                example_valid_i,
    output logic                example_ready_o,
    input  logic [8*Inputs-1:0] example_sample_i,
    input  logic [         7:0] example_target_i,
    input  logic [         3:0] example_rate_i,

    // Always taken.
    input logic                   write_valid_i,
    input logic [SynapseBits-1:0] write_synapse_i,
    input logic [           15:0] write_weight_i,

    output logic [16*Synapses-1:0] weights_o
);

  logic take, counted, update_ready, unused_core_ready, unused_tw;
  logic [15:0] count;
  logic [FrameBits*Synapses-1:0] pulses;

  logic forwards_q;
  logic [7:0] target_q;
  logic [3:0] rate_q;

  assign example_ready_o = !forwards_q && update_ready;
  assign take = example_valid_i && example_ready_o;

  pulse_core #(
      .Inputs   (Inputs),
      .Units    (Units),
      .FrameBits(FrameBits),
      .Lanes    (1)
  ) u_core (
      .weights_i      (weights_o),
      .in_valid_i     (take),
      .in_ready_o     (unused_core_ready),
      .sample_i       (example_sample_i),
      .out_valid_o    (counted),
      .out_ready_i    (1'b1),
      .count_o        (count),
      .hidden_pulses_o(pulses),
      .*
  );

  pulse_weight_update #(
      .Units    (Units),
      .FrameBits(FrameBits)
  ) u_update (
      .lesson_valid_i (counted),
      .lesson_ready_o (update_ready),
      .lesson_count_i (count),
      .lesson_target_i(target_q),
      .lesson_rate_i  (rate_q),
      .lesson_pulses_i(pulses),
      .tw_o           (unused_tw),
      .*
  );

  always_ff @(posedge clk_i) begin
    forwards_q <= rst_ni && (take || (forwards_q && !counted));
    if (take) begin
      target_q <= example_target_i;
      rate_q   <= example_rate_i;
    end
  end

endmodule
