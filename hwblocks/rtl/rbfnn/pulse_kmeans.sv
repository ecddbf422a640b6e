// The K-means block (the paper's Figs. 3 and 4): one sample a clock, and no divider. It matches
// radial::hw::rbfnn::KMeans on every output on every clock.
//
// Cost: for each unit a pulse_distance, a comparator, a count, and for each input a 32-bit sum and
// two bytes. One adder and one shifter for each input serve all the units. The paper's R2 is kept
// already shifted, as a byte.
// A sample joins the centre at the least squared distance, the first of equals. After a pass each
// centre moves to the mean, rounded down, of its first 2^n members, for the largest such n; one
// with no member stays. A pass has fewer than 2^24 samples. Reset is synchronous, and clears the
// centres.
module pulse_kmeans #(
    parameter  int Inputs   = 9,
    parameter  int Units    = 4,
    localparam int UnitBits = pulse_pkg::index_bits(Units)
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic                member_valid_i,
    output logic                member_ready_o,   // low from a pass's last sample to its result
    input  logic [8*Inputs-1:0] member_sample_i,
    input  logic                member_last_i,    // ends the pass

    // Always taken. It overrides a move on the same clock.
    input logic                write_valid_i,
    input logic [UnitBits-1:0] write_unit_i,
    input logic [8*Inputs-1:0] write_centre_i,

    output logic out_valid_o,
    input  logic out_ready_i,
    output logic moved_o,      // whether the pass moved any centre

    output logic [8*Inputs*Units-1:0] centres_o
);

  localparam int CountBits = 24;
  localparam int SumBits = CountBits + 8;

  typedef enum logic [1:0] {
    Gather,
    Drain,
    Divide,
    Report
  } state_e;

  state_e state_d, state_q;
  logic take;

  assign member_ready_o = state_q == Gather;
  assign out_valid_o = state_q == Report;
  assign take = member_valid_i && member_ready_o;

  always_comb begin
    state_d = state_q;
    case (state_q)
      Gather: if (take && member_last_i) state_d = Drain;
      Drain: state_d = Divide;
      Divide: state_d = Report;
      default: if (out_ready_i) state_d = Gather;
    endcase
  end

  // First clock: sort the sample.
  wire [19:0] distances[Units];
  logic [19:0] least;
  logic [UnitBits-1:0] owner_d, owner_q;
  logic [8*Inputs-1:0] sample_q;
  logic sorted_q;

  always_comb begin
    least   = distances[0];
    owner_d = '0;
    for (int u = 1; u < Units; u++) begin
      if (distances[u] < least) begin
        least   = distances[u];
        owner_d = UnitBits'(u);
      end
    end
  end

  // Second clock: add it to its cluster. A count that is a power of two is one-hot, and so selects
  // the mean from the sum.
  wire [CountBits-1:0] counts[Units];
  wire [SumBits*Inputs-1:0] sums[Units];
  logic [CountBits-1:0] count_d;
  logic [SumBits*Inputs-1:0] owner_sums, sums_d;
  logic [8*Inputs-1:0] mean_d;
  logic power_of_two;

  function automatic logic [7:0] divided(input logic [SumBits-1:0] sum,
                                         input logic [CountBits-1:0] one_hot);
    divided = '0;
    for (int b = 0; b < 8; b++) divided[b] = |(sum[b+:CountBits] & one_hot);
  endfunction

  assign count_d = counts[owner_q] + 1'b1;
  assign power_of_two = (count_d & counts[owner_q]) == '0;
  assign owner_sums = sums[owner_q];

  for (genvar i = 0; i < Inputs; i++) begin : gen_inputs
    logic [SumBits-1:0] sum;
    assign sum = owner_sums[SumBits*i+:SumBits] + SumBits'(sample_q[8*i+:8]);
    assign sums_d[SumBits*i+:SumBits] = sum;
    assign mean_d[8*i+:8] = divided(sum, count_d);
  end

  logic [Units-1:0] moves;

  for (genvar u = 0; u < Units; u++) begin : gen_clusters
    logic [CountBits-1:0] count_q;
    logic [SumBits*Inputs-1:0] sums_q;
    logic [8*Inputs-1:0] mean_q, centre_q;

    pulse_distance #(
        .Inputs(Inputs)
    ) u_distance (
        .sample_i  (member_sample_i),
        .centre_i  (centre_q),
        .distance_o(distances[u])
    );

    assign moves[u] = count_q != '0 && mean_q != centre_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || state_q == Divide) begin
        count_q <= '0;
        sums_q  <= '0;
      end else if (sorted_q && owner_q == UnitBits'(u)) begin
        count_q <= count_d;
        sums_q  <= sums_d;
        if (power_of_two) mean_q <= mean_d;
      end

      if (!rst_ni) centre_q <= '0;
      else if (write_valid_i && write_unit_i == UnitBits'(u)) centre_q <= write_centre_i;
      else if (state_q == Divide && moves[u]) centre_q <= mean_q;
    end

    assign counts[u] = count_q;
    assign sums[u] = sums_q;
    assign centres_o[8*Inputs*u+:8*Inputs] = centre_q;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q  <= Gather;
      sorted_q <= 1'b0;
      moved_o  <= 1'b0;
    end else begin
      state_q  <= state_d;
      sorted_q <= take;
      if (state_q == Divide) moved_o <= |moves;
    end
    if (take) begin
      sample_q <= member_sample_i;
      owner_q  <= owner_d;
    end
  end

endmodule
