// The weight update block (the paper's Figs. 5 and 6), which holds the weights. It matches
// radial::hw::rbfnn::WeightUpdate on every output on every clock.
//
// Cost: a shifter and a pulse_frame; for each synapse a pulse_multiplier, a counter, an adder and
// the weight. A lesson takes Tf + 1 clocks.
// The error is shifted left by the rate, saturating at 15 bits, and multiplied by each unit's pulse
// train. tw_o is high on the frame's last clock, at whose end each weight takes its change,
// saturating at +-32767. Reset is synchronous, and clears the weights.
module pulse_weight_update #(
    parameter  int Units       = 4,
    parameter  int FrameBits   = 8,
    localparam int Synapses    = Units + 1,
    localparam int SynapseBits = pulse_pkg::index_bits(Synapses)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                          lesson_valid_i,
    output logic                          lesson_ready_o,
    input  logic [                  15:0] lesson_count_i,   // what the network counted; signed
    input  logic [                   7:0] lesson_target_i,  // what it should have
    input  logic [                   3:0] lesson_rate_i,
    input  logic [FrameBits*Synapses-1:0] lesson_pulses_i,

    // Always taken. It overrides a change on the same clock.
    input logic                   write_valid_i,
    input logic [SynapseBits-1:0] write_synapse_i,
    input logic [           15:0] write_weight_i,

    output logic                   tw_o,
    output logic [16*Synapses-1:0] weights_o
);

  localparam logic signed [16:0] MaxWeight = 17'sd32767;

  logic busy, start;
  logic [Synapses-1:0] trains;

  assign lesson_ready_o = !busy;
  assign start = lesson_valid_i && lesson_ready_o;

  pulse_frame #(
      .Trains   (Synapses),
      .FrameBits(FrameBits)
  ) u_frame (
      .clk_i,
      .rst_ni,
      .start_i     (start),
      .counts_i    (lesson_pulses_i),
      .stop_i      (tw_o),
      .busy_o      (busy),
      .last_clock_o(tw_o),
      .pulses_o    (trains)
  );

  logic [16:0] error;
  logic [30:0] shifted;
  logic [14:0] step_d, step_q;
  logic raise_q;  // the count was too low

  assign error = {lesson_count_i[15], lesson_count_i} - {9'd0, lesson_target_i};
  assign shifted = {15'd0, error[16] ? -error[15:0] : error[15:0]} << lesson_rate_i;
  assign step_d = |shifted[30:15] ? '1 : shifted[14:0];

  always_ff @(posedge clk_i) begin
    if (start) begin
      step_q  <= step_d;
      raise_q <= error[16];
    end
  end

  for (genvar j = 0; j < Synapses; j++) begin : gen_synapses
    logic product;
    logic [FrameBits-1:0] change_q;
    logic signed [16:0] moved;
    logic [15:0] weight_d, weight_q;

    pulse_multiplier u_multiplier (
        .clk_i,
        .clear_i    (start),
        .magnitude_i(step_q),
        .pulse_i    (trains[j]),
        .pulse_o    (product)
    );

    assign moved = {weight_q[15], weight_q} + (raise_q ? 17'(change_q) : -(17'(change_q)));
    assign weight_d = moved > MaxWeight ? 16'h7fff : moved < -MaxWeight ? 16'h8001 : moved[15:0];

    always_ff @(posedge clk_i) begin
      change_q <= start ? '0 : change_q + FrameBits'(product);
      if (!rst_ni) weight_q <= '0;
      else if (write_valid_i && write_synapse_i == SynapseBits'(j)) weight_q <= write_weight_i;
      else if (tw_o) weight_q <= weight_d;
    end

    assign weights_o[16*j+:16] = weight_q;
  end

endmodule
