// Plays a model's memory images into rce_chip after reset, then raises done_o.
//
// Cost: a ROM for each image, read from the folder Images, and their counters. The neurons and the
// projection load side by side, in about Neurons x (Beats + 3) and Bytes x (Features + 2) clocks.
module rce_loader #(
    parameter  int Neurons     = 128,
    parameter  int Bytes       = 128,
    parameter  int Lanes       = 1,
    parameter  int Features    = 0,
    parameter  int RadiusBits  = 12,
    parameter      Images      = "memory",
    localparam int AddressBits = rce_pkg::index_bits(Bytes),
    localparam int FeatureBits = rce_pkg::index_bits(Features)
) (
    input  logic clk_i,
    input  logic rst_ni,
    output logic done_o,

    // An OpLoad for each neuron, and its centre.
    output logic                          request_valid_o,
    input  logic                          request_ready_i,
    output logic [rce_pkg::LabelBits-1:0] request_label_o,
    output logic [        RadiusBits-1:0] request_radius_o,

    output logic               beat_valid_o,
    input  logic               beat_ready_i,
    output logic [8*Lanes-1:0] beat_o,

    // The answer to the last OpLoad names the last unit.
    input logic last_result_i,

    output logic                   coefficient_valid_o,
    output rce_pkg::coefficient_e  coefficient_kind_o,
    output logic [AddressBits-1:0] coefficient_output_o,
    output logic [FeatureBits-1:0] coefficient_feature_o,
    output logic [           31:0] coefficient_value_o
);

  localparam int Words = Neurons * ((Bytes + Lanes - 1) / Lanes);
  localparam int WordBits = rce_pkg::index_bits(Words);
  localparam int NeuronBits = rce_pkg::index_bits(Neurons);

  logic [8*Lanes-1:0] centres[Words];
  logic [RadiusBits-1:0] radii[Neurons];
  logic [rce_pkg::LabelBits-1:0] labels[Neurons];

  initial begin
    $readmemh({Images, "/centres.hex"}, centres);
    $readmemh({Images, "/radii.hex"}, radii);
    $readmemh({Images, "/labels.hex"}, labels);
  end

  logic [NeuronBits-1:0] neuron_q;
  logic [WordBits-1:0] word_q;
  logic answered_q;

  assign request_label_o = labels[neuron_q];
  assign request_radius_o = radii[neuron_q];
  assign beat_o = centres[word_q];
  assign done_o = answered_q && !coefficient_valid_o;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      neuron_q        <= '0;
      word_q          <= '0;
      request_valid_o <= 1'b1;
      beat_valid_o    <= 1'b1;
      answered_q      <= 1'b0;
    end else begin
      if (request_valid_o && request_ready_i) begin
        if (neuron_q == NeuronBits'(Neurons - 1)) request_valid_o <= 1'b0;
        else neuron_q <= neuron_q + 1'b1;
      end
      if (beat_valid_o && beat_ready_i) begin
        if (word_q == WordBits'(Words - 1)) beat_valid_o <= 1'b0;
        else word_q <= word_q + 1'b1;
      end
      if (last_result_i) answered_q <= 1'b1;
    end
  end

  if (Features > 0) begin : gen_projection
    logic [7:0] weights[Bytes*Features];
    logic [31:0] biases[Bytes];
    logic [4:0] shifts[Bytes];
    logic [rce_pkg::index_bits(Bytes*Features)-1:0] weight_q;

    initial begin
      $readmemh({Images, "/weights.hex"}, weights);
      $readmemh({Images, "/biases.hex"}, biases);
      $readmemh({Images, "/shifts.hex"}, shifts);
    end

    always_comb begin
      case (coefficient_kind_o)
        rce_pkg::CoefficientWeight: coefficient_value_o = 32'(weights[weight_q]);
        rce_pkg::CoefficientBias: coefficient_value_o = biases[coefficient_output_o];
        default: coefficient_value_o = 32'(shifts[coefficient_output_o]);
      endcase
    end

    // For each output: its weights, its bias, its shift.
    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        coefficient_valid_o   <= 1'b1;
        coefficient_kind_o    <= rce_pkg::CoefficientWeight;
        coefficient_output_o  <= '0;
        coefficient_feature_o <= '0;
        weight_q              <= '0;
      end else if (coefficient_valid_o) begin
        case (coefficient_kind_o)
          rce_pkg::CoefficientWeight: begin
            weight_q <= weight_q + 1'b1;
            coefficient_feature_o <= coefficient_feature_o + 1'b1;
            if (coefficient_feature_o == FeatureBits'(Features - 1)) begin
              coefficient_kind_o <= rce_pkg::CoefficientBias;
            end
          end
          rce_pkg::CoefficientBias: coefficient_kind_o <= rce_pkg::CoefficientShift;
          default: begin
            coefficient_valid_o   <= coefficient_output_o != AddressBits'(Bytes - 1);
            coefficient_kind_o    <= rce_pkg::CoefficientWeight;
            coefficient_output_o  <= coefficient_output_o + 1'b1;
            coefficient_feature_o <= '0;
          end
        endcase
      end
    end
  end else begin : gen_no_projection
    assign coefficient_valid_o = 1'b0;
    assign coefficient_kind_o = rce_pkg::CoefficientWeight;
    assign coefficient_output_o = '0;
    assign coefficient_feature_o = '0;
    assign coefficient_value_o = '0;
  end

endmodule
